//! Lowers `using`, `order` and `prune` to search variants.

use super::variant::{list_built_in_variants, resolve_variant};
use super::{DiagnosticSink, Settings};
use crate::ir::Variant;
use crate::runtime::Control;
use crate::syntax::ast::{Setting, Spanned, VariantName};

/// The active variant; `None` leaves the choice to the planner.
pub(super) fn get_active_variant(
    settings: &Settings,
    diagnostics: &mut DiagnosticSink,
    control: &Control,
) -> Option<Variant> {
    let names = get_variant_names(settings);
    if let Some(second) = names.get(1) {
        let message = "only `compare` accepts more than one variant";
        diagnostics.add_error(&second.span, message, "a second variant", "specify only one variant");
    }
    apply_overrides(names.first().and_then(|name| resolve_variant(name, diagnostics, control)), settings)
}

/// The variants to compare, and whether `using` names them. Under `auto` they are the built-in ones.
pub(super) fn list_compared_variants(
    settings: &Settings,
    diagnostics: &mut DiagnosticSink,
    control: &Control,
) -> (Vec<Option<Variant>>, bool) {
    let resolved: Vec<_> =
        get_variant_names(settings).iter().map(|name| resolve_variant(name, diagnostics, control)).collect();
    let is_explicit = resolved.iter().any(Option::is_some);
    let variants = if is_explicit {
        resolved.into_iter().map(|variant| apply_overrides(variant, settings)).collect()
    } else {
        let [naive, others @ ..] = list_built_in_variants();
        [apply_overrides(naive, settings)].into_iter().chain(others).collect()
    };
    (variants, is_explicit)
}

fn get_variant_names(settings: &Settings) -> &[Spanned<VariantName>] {
    match settings.get_entry("using").map(|entry| &entry.setting) {
        Some(Setting::Using(names)) => names,
        _ => &[],
    }
}

/// Applies `order` and `prune`, which turn `auto` into `naive`.
fn apply_overrides(mut variant: Option<Variant>, settings: &Settings) -> Option<Variant> {
    let get_setting = |keyword| settings.get_entry(keyword).map(|entry| &entry.setting);
    if let Some(&Setting::Order(order)) = get_setting("order") {
        variant.get_or_insert_with(Variant::new_naive).order = order;
    }
    if let Some(Setting::Prune(prunes)) = get_setting("prune") {
        variant.get_or_insert_with(Variant::new_naive).prunes.clone_from(prunes);
    }
    variant
}
