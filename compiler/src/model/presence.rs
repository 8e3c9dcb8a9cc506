//! Which parameters may be absent. All versions of an op share their rules and their Rust types,
//! so a parameter that may be absent in one version is optional in all.

use crate::model::{Attr, Kernel, Op, Version};

impl Op {
    /// Whether rules and kernels may find the input at this index absent, or an empty list.
    pub(crate) fn may_lack_input(&self, index: usize) -> bool {
        self.versions.iter().any(|version| {
            let input = &version.inputs[index];
            let stood_in_for = input.or_attr.is_some_and(|attr| version.always_has_attr(attr));
            !(stood_in_for || input.default.is_some() || input.present && !input.optional)
        })
    }

    /// Whether a caller must give the input at this index.
    pub(crate) fn requires_input(&self, index: usize) -> bool {
        if self.latest().inputs[index].keep_required {
            return !self.may_lack_input(index);
        }
        self.versions.iter().all(|version| {
            let input = &version.inputs[index];
            let stand_in = input.or_attr.map(|attr| &version.attrs[attr]);
            let replaceable = stand_in.is_some_and(|attr| attr.present || attr.default.is_some());
            input.present && !input.optional && !replaceable
        })
    }

    /// Whether the attribute at this index may have no value.
    pub(crate) fn may_lack_attr(&self, index: usize) -> bool {
        !self.versions.iter().all(|version| version.always_has_attr(index))
    }

    /// Whether a caller must give the attribute at this index.
    pub(crate) fn requires_attr(&self, index: usize) -> bool {
        self.versions.iter().all(|v| v.always_has_attr(index) && v.attrs[index].default.is_none())
    }
}

impl Attr {
    /// Whether this version may have no value for it.
    pub(crate) fn may_be_absent(&self) -> bool {
        self.default.is_none() && (self.optional || !self.present)
    }
}

impl Version {
    /// Whether it runs by a generated trait, alone or beside its YAML.
    pub fn has_rust_kernel(&self) -> bool {
        self.tuned || self.kernel.as_deref() == Some(&Kernel::Rust)
    }

    /// Whether the kernel of this version may find the input at this index absent.
    pub(crate) fn may_lack_input(&self, index: usize) -> bool {
        let input = &self.inputs[index];
        let stand_in = input.or_attr.map(|index| &self.attrs[index]);
        let is_filled =
            input.default.is_some() || stand_in.is_some_and(|a| a.present && !a.optional);
        (input.optional || !input.present) && !is_filled
    }

    fn always_has_attr(&self, index: usize) -> bool {
        let attr = &self.attrs[index];
        let replaceable =
            self.inputs.iter().any(|input| input.present && input.or_attr == Some(index));
        attr.default.is_some() || (attr.present && !attr.optional && !replaceable)
    }
}
