//! Search variants, built in or read from a file. Only `yaml` depends on `serde_yaml`.

mod lookup;
mod suggestion;
mod yaml;

pub use lookup::{list_built_in_variants, list_variant_names, resolve_variant};
