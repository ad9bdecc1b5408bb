//! Verifies the ops.

pub(super) mod buffer_views;
pub(super) mod memory;
