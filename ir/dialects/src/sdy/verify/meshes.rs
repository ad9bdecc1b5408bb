//! What holds of a mesh on its own.

use std::collections::HashSet;

use mlir_core::def::Instance;

use crate::sdy::views::Mesh;

pub fn mesh(instance: &Instance) -> Result<(), String> {
    let mesh = Mesh(instance);
    let mut names = HashSet::new();
    let mut devices = 1_i64;
    for (name, size) in mesh.axes() {
        if size < 1 {
            return Err(format!("axis size must be at least 1, got: {size}"));
        }
        if !names.insert(name.as_bytes()) {
            return Err(format!("duplicate axis name: {name}"));
        }
        devices = devices.saturating_mul(size);
    }

    let mut ids = mesh.device_ids().to_vec();
    ids.sort_unstable();
    match ids[..] {
        [] => Ok(()),
        [least, ..] if least < 0 => Err(format!("device id must be non-negative, got: {least}")),
        [_] if names.is_empty() => Ok(()),
        _ if names.is_empty() => Err("axes is empty and device_ids has more than one element".into()),
        _ if ids.len() as i64 != devices => Err(format!(
            "total product of axis sizes must match total number of device ids, got: {devices} != {}",
            ids.len()
        )),
        _ if !ids.iter().copied().eq(0..devices) => Err("sorted device ids must be iota(product(axes))".into()),
        _ => Ok(()),
    }
}
