//! Resolves a variant name to a built-in variant or a variant file.

use std::sync::Arc;

use super::suggestion::suggest_name;
use super::yaml;
use crate::diagnostic::{Diagnostic, Source, Span, escape_control_characters};
use crate::grid::{ReadError, SizeLimit, load_limited_text};
use crate::ir::Variant;
use crate::lower::DiagnosticSink;
use crate::runtime::Control;
use crate::syntax::ast::{Spanned, VariantName};

const AUTO: &str = "auto";

/// The YAML parser takes quadratic time on nested brackets, and a real variant is far smaller than this.
const SIZE_LIMIT: SizeLimit = SizeLimit { bytes: 16 << 10, description: "16 KiB for a variant" };

const BUILT_IN_VARIANTS: [(&str, &str); 6] = [
    ("naive", include_str!("../../../variants/naive.yaml")),
    ("pruned", include_str!("../../../variants/pruned.yaml")),
    ("warnsdorff", include_str!("../../../variants/warnsdorff.yaml")),
    ("memo", include_str!("../../../variants/memo.yaml")),
    ("deepening", include_str!("../../../variants/deepening.yaml")),
    ("marking", include_str!("../../../variants/marking.yaml")),
];

/// The names that `using` accepts.
pub fn list_variant_names() -> impl Iterator<Item = &'static str> {
    [AUTO].into_iter().chain(BUILT_IN_VARIANTS.map(|(name, _)| name))
}

/// Returns `None` for `auto`, and for an invalid name or file.
pub fn resolve_variant(
    name: &Spanned<VariantName>,
    diagnostics: &mut DiagnosticSink,
    control: &Control,
) -> Option<Variant> {
    let built_in_name = match &name.item {
        VariantName::File(file) => return load_variant_file(file, &name.span, diagnostics, control),
        VariantName::BuiltIn(built_in_name) => built_in_name,
    };
    let variant = parse_built_in(built_in_name);
    if variant.is_none() && built_in_name != AUTO {
        let message = format!("unknown variant `{}`", escape_control_characters(built_in_name));
        diagnostics.add_error(
            &name.span,
            message,
            "not a built-in variant",
            suggest_name(built_in_name, "variants", list_variant_names().collect()),
        );
    }
    variant
}

/// `naive` is the first.
pub fn list_built_in_variants() -> [Option<Variant>; BUILT_IN_VARIANTS.len()] {
    BUILT_IN_VARIANTS.map(|(name, _)| parse_built_in(name))
}

fn parse_built_in(name: &str) -> Option<Variant> {
    let (_, text) = BUILT_IN_VARIANTS.into_iter().find(|&(candidate, _)| candidate == name)?;
    Some(yaml::parse_variant(name, &Arc::new(Source::new(name, text))).expect("a built-in variant is valid"))
}

fn load_variant_file(
    file: &str,
    span: &Span,
    diagnostics: &mut DiagnosticSink,
    control: &Control,
) -> Option<Variant> {
    let path = span.source.directory.join(file);
    let errors = match load_limited_text(&path, SIZE_LIMIT, control) {
        Ok(text) => match yaml::parse_variant(file, &Arc::new(Source::new(path.display().to_string(), text)))
        {
            Ok(variant) => return Some(variant),
            Err(errors) => errors,
        },
        Err(ReadError::Invalid { message, help, .. }) => {
            vec![help.into_iter().fold(Diagnostic::new_error(message), Diagnostic::with_help)]
        }
        Err(ReadError::Stopped(stop)) => return diagnostics.record_stop(Err(stop)).and(None),
    };
    errors
        .into_iter()
        .for_each(|error| diagnostics.add_diagnostic(span, error.with_label(span, "this variant")));
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variant_constructors_match_the_yaml_files() {
        assert_eq!(parse_built_in("naive"), Some(Variant::new_naive()));
        assert_eq!(parse_built_in("pruned"), Some(Variant::new_pruned()));
    }
}
