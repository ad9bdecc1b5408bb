//! "Did you mean …?"

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    all_nearest(name, candidates).first().copied()
}

/// Likewise, but up to three that are equally near.
pub fn all_nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    // No one mistypes so long a name, and comparing it would be slow.
    if name.len() >= 200 {
        return Vec::new();
    }
    let allowed = (name.len() / 3).clamp(1, 3);
    let mut near: Vec<(usize, &str)> = Vec::new();
    for candidate in candidates {
        if candidate == name || candidate.len().abs_diff(name.len()) > allowed {
            continue;
        }
        crate::cancel::poll();
        let distance = strsim::osa_distance(name, candidate);
        if distance <= allowed && distance < name.len() {
            near.push((distance, candidate));
        }
    }
    near.sort_unstable();
    near.dedup();
    near.iter().take_while(|(distance, _)| *distance == near[0].0).take(3).map(|(_, candidate)| *candidate).collect()
}
