//! "Did you mean …?"

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    all_nearest(name, candidates).first().copied()
}

/// Likewise, but up to three that are equally near.
pub fn all_nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let allowed = (name.len() / 3).clamp(1, 3);
    let mut near: Vec<(usize, &str)> = candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= allowed && name.len() < 200)
        .inspect(|_| crate::cancel::poll())
        .map(|candidate| (strsim::osa_distance(name, candidate), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < name.len())
        .collect();
    near.sort_unstable();
    near.dedup();
    near.iter().take_while(|(distance, _)| *distance == near[0].0).take(3).map(|(_, candidate)| *candidate).collect()
}
