//! The groups of dimensions that a reshape merges or makes.

use std::ops::Range;

use mlir_core::{Attr, DYNAMIC, Op};
use mlir_passes::require;

use crate::common::dynamic_count;

/// For each dimension of the collapsed type, those of the expanded one.
pub type Groups = Vec<Range<usize>>;

/// The op's `reassociation` as it is written, valid or not.
pub fn reassociation(op: Op) -> Option<Vec<Vec<i64>>> {
    op.attr("reassociation")?.as_array()?.iter().map(Attr::to_i64s).collect()
}

/// The groups of a valid op.
pub fn groups(op: Op) -> Option<Groups> {
    let mut groups = Groups::new();
    let mut end = 0;
    for list in op.attr("reassociation")?.as_array()? {
        end += list.as_array().unwrap_or_default().len();
        push_group(&mut groups, end);
    }
    Some(groups)
}

/// Adds the group that starts where the last one ends.
pub(super) fn push_group(groups: &mut Groups, end: usize) {
    let start = groups.last().map_or(0, |last| last.end);
    groups.push(start..end);
}

pub(super) fn groups_attr(groups: &[Range<usize>]) -> Attr {
    Attr::array(groups.iter().map(|group| Attr::array(group.clone().map(|dim| Attr::i64(dim as i64)))))
}

/// The size that a group of these sizes collapses to.
pub fn product(sizes: &[i64]) -> i64 {
    if sizes.contains(&DYNAMIC) { DYNAMIC } else { sizes.iter().fold(1, |all, &size| all.wrapping_mul(size)) }
}

pub fn collapsed_shape(expanded: &[i64], groups: &[Range<usize>]) -> Option<Vec<i64>> {
    groups.iter().map(|group| expanded.get(group.clone()).map(product)).collect()
}

/// How `expanded` collapses to `collapsed`, if the sizes say. Dimensions of size one go with the group after them.
pub(super) fn infer_groups(expanded: &[i64], collapsed: &[i64]) -> Option<Groups> {
    let mut groups = Groups::new();
    let Some((&last_size, leading_sizes)) = collapsed.split_last() else {
        return expanded.iter().all(|&size| size == 1 || size == DYNAMIC).then_some(groups);
    };

    let mut start = 0;
    for (dim, &size) in leading_sizes.iter().enumerate() {
        let later_sizes = &collapsed[dim + 1..];
        let latest_end = expanded.len().checked_sub(later_sizes.len())?;
        let mut possible_ends = (start + 1..=latest_end)
            .filter(|&end| product(&expanded[start..end]) == size && may_collapse_to(&expanded[end..], later_sizes));
        let end = possible_ends.next()?;
        // Several ends come to the same only if nothing but ones lies between them.
        require(possible_ends.all(|other| expanded[end..other].iter().all(|&size| size == 1)))?;
        groups.push(start..end);
        start = end;
    }

    require(start < expanded.len() && product(&expanded[start..]) == last_size)?;
    groups.push(start..expanded.len());
    Some(groups)
}

/// `false` if no grouping could do it.
fn may_collapse_to(expanded: &[i64], collapsed: &[i64]) -> bool {
    if dynamic_count(collapsed) == 0 {
        return dynamic_count(expanded) == 0 && product(expanded) == product(collapsed);
    }
    dynamic_count(expanded) >= dynamic_count(collapsed)
        && product_before_dynamic(expanded).checked_rem(product_before_dynamic(collapsed)) == Some(0)
}

fn product_before_dynamic(sizes: &[i64]) -> i64 {
    let first_dynamic = sizes.iter().position(|&size| size == DYNAMIC).unwrap_or(0);
    product(&sizes[..first_dynamic])
}
