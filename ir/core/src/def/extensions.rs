use std::any::{Any, TypeId};
use std::sync::Arc;

/// What other crates attach to a definition, keyed by type: its syntax, folds, patterns and interfaces.
#[derive(Clone, Default)]
pub struct Extensions(Vec<(TypeId, Arc<dyn Any + Send + Sync>)>);

impl Extensions {
    #[inline]
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.iter().find(|(id, _)| *id == TypeId::of::<T>())?.1.downcast_ref()
    }

    /// Replaces any earlier value of the same type.
    pub fn insert<T: Any + Send + Sync>(&mut self, value: T) {
        self.remove::<T>();
        self.0.push((TypeId::of::<T>(), Arc::new(value)));
    }

    pub fn remove<T: Any>(&mut self) {
        self.0.retain(|(id, _)| *id != TypeId::of::<T>());
    }
}
