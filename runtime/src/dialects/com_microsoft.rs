crate::dialect!("op-specs/com_microsoft");
