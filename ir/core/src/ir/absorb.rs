//! Joins two [`Ir`]s, so that the ops of each can use the other's values and move among its blocks.

use cranelift_entity::packed_option::{PackedOption, ReservedValue};

use super::storage::{BlockId, Ir, Links, OpId, Owner, RegionId, Run, ValueData, ValueId};

/// What was added to each kind of id of an absorbed [`Ir`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Shift {
    pub ops: u32,
    pub values: u32,
    pub blocks: u32,
    pub regions: u32,
}

fn packed<Id: ReservedValue + Copy>(id: &mut PackedOption<Id>, shifted: impl Fn(Id) -> Id) {
    *id = id.map(shifted).into();
}

fn linked<Id: ReservedValue + Copy>(links: &mut Links<Id>, shifted: impl Fn(Id) -> Id) {
    packed(&mut links.prev, &shifted);
    packed(&mut links.next, &shifted);
}

impl Ir {
    /// Takes over all that another holds.
    pub fn absorb(&mut self, other: Ir) -> Shift {
        let shift = Shift {
            ops: self.ops.len() as u32,
            values: self.values.len() as u32,
            blocks: self.blocks.len() as u32,
            regions: self.regions.len() as u32,
        };
        let op = |id: OpId| OpId(id.0 + shift.ops);
        let value = |id: ValueId| ValueId(id.0 + shift.values);
        let block = |id: BlockId| BlockId(id.0 + shift.blocks);
        let region = |id: RegionId| RegionId(id.0 + shift.regions);
        for (_, data) in other.values {
            let owner = match data.owner() {
                Owner::Op(id) => Owner::Op(op(id)),
                Owner::Block(id) => Owner::Block(block(id)),
                placeholder => placeholder,
            };
            self.values.push(ValueData::new(data.ty, owner));
        }
        for (_, mut data) in other.blocks {
            packed(&mut data.region, region);
            linked(&mut data.links, block);
            linked(&mut data.ops, op);
            for arg in &mut data.args {
                *arg = value(*arg);
            }
            self.blocks.push(data);
        }
        for (_, mut data) in other.regions {
            packed(&mut data.op, op);
            linked(&mut data.blocks, block);
            self.regions.push(data);
        }
        for (_, mut data) in other.ops {
            data.def = self.def_index(&other.defs[data.def as usize]);
            packed(&mut data.block, block);
            linked(&mut data.links, op);
            data.results.start += shift.values;
            let operands = other.operand_pool[data.operands.range()].iter().copied().map(value);
            data.operands = Run::append(&mut self.operand_pool, operands);
            data.attrs = Run::append(&mut self.attr_pool, other.attr_pool[data.attrs.range()].iter().cloned());
            let extra = std::mem::take(&mut data.extra);
            let id = self.ops.push(data);
            if extra > 0 {
                let mut extra = other.extras[extra as usize].clone();
                let regions = other.region_pool[extra.regions.range()].iter().copied().map(region);
                extra.regions = Run::append(&mut self.region_pool, regions);
                let successors = other.successor_pool[extra.successors.range()].iter().copied().map(block);
                extra.successors = Run::append(&mut self.successor_pool, successors);
                *self.extra_mut(id) = extra;
            }
            self.link_uses(id);
        }
        self.arg_locations.extend(other.arg_locations.into_iter().map(|(id, location)| (value(id), location)));
        shift
    }
}
