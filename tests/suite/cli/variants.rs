//! Variant files, `explain`, `trace` and `compare`.

use std::fs;

use serde_json::{Value, json};

use super::{ProcessOutput, get_answer_text, run_gridwalk};

fn run_json(arguments: &[&str]) -> (i32, Value) {
    let output = run_gridwalk(&[&["--format", "json"], arguments].concat());
    (output.status, serde_json::from_str(&output.stdout).expect(&output.stderr))
}

/// The value of `key` in each item of `list`.
fn extract_field(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

/// Runs `query` in a spec whose directory contains `yaml` as `mine.yaml`.
fn run_with_variant_file(yaml: &str, query: &str) -> ProcessOutput {
    let directory = tempfile::tempdir().unwrap();
    let spec = directory.path().join("spec.grid");
    fs::write(directory.path().join("mine.yaml"), yaml).unwrap();
    fs::write(&spec, format!("grid 4 x 4; {query}")).unwrap();
    run_gridwalk(&["--format", "json", spec.to_str().unwrap()])
}

#[test]
fn equivalent_yaml_forms_give_the_same_variant() {
    let (_, expected) =
        run_json(&["-e", "grid 4 x 4; compare count visit all to any prune reach, dead-end using naive"]);
    for yaml in [
        "prune: [reach, dead-end]",
        "order: >-\n  written\nprune: >\n  reach,\n  dead-end\nmemo: |\n  false\n",
        "\"\\x70rune\":\n  - |-\n    reach\n  - \"dead\\x2dend\"\norder: !!str written\n",
        "prune: reach,\n  dead-end\nmemo: &off !!bool false\ndeepen: *off\n",
        "---\nprune:\n  - reach\n  - 'dead-end'\nmemo: no\n",
        "\u{feff}# é\r\nPrune: Reach, dead-end\r\norder: \"written\"\r\n",
    ] {
        let output = run_with_variant_file(yaml, "compare count visit all to any using \"mine.yaml\"");
        let actual: Value = serde_json::from_str(&output.stdout).expect(&output.stderr);
        assert_eq!(actual["variants"][0]["nodes"], expected["variants"][0]["nodes"], "{yaml}");
    }
}

#[test]
fn an_error_in_a_block_scalar_points_at_its_key() {
    let output = run_with_variant_file("memo: no\norder: >-\n  randm\n", "count using \"mine.yaml\"");
    assert_eq!(output.status, 2);
    for expected in ["unknown order `randm`", "mine.yaml:2:1", "did you mean `random`?"] {
        assert!(output.stderr.contains(expected), "{}", output.stderr);
    }
}

#[test]
fn invalid_variant_yaml_is_rejected() {
    let make_level = |level| format!("a{}: &a{0} [{}]\n", level + 1, format!("*a{level},").repeat(9));
    let alias_bomb = format!("a0: &a0 [x]\n{}prune: *a30", (0..30).map(make_level).collect::<String>());
    let make_nested = |depth| format!("prune: {}", "[".repeat(depth));
    let malformed = [
        "- reach",
        "naive",
        "prune: &a [*a]",
        "? \n: é",
        "memo: no\n---\nmemo: no",
        "order: \"\\x41\"",
        "é\0",
    ];
    for yaml in
        [alias_bomb, make_nested(1000), make_nested(1_000_000)].into_iter().chain(malformed.map(String::from))
    {
        let output = run_with_variant_file(&yaml, "count using \"mine.yaml\"");
        assert!(output.status == 2 && output.stderr.contains("mine.yaml"), "{}", output.stderr);
    }
}

#[test]
fn explain_reports_the_solver_without_running_it() {
    assert!(
        get_answer_text("grid 30 x 30; explain count moves king using naive")
            .starts_with("Method: naive\n  because")
    );
    let (status, record) = run_json(&["-e", "grid 3 x 3; explain shortest"]);
    assert_eq!((status, extract_field(&record["plan"], "method")), (0, json!(["breadth-first"])));
}

#[test]
fn a_trace_has_one_step_event_per_node() {
    let (_, record) = run_json(&["-e", "grid 3 x 3; trace count"]);
    let step_count =
        record["events"].as_array().unwrap().iter().filter(|event| event["event"] == "step").count();
    assert_eq!(record["totals"]["nodes"], step_count);
    assert_eq!((&record["answer"], &record["cut"]), (&json!("12"), &json!(false)));
}

#[test]
fn a_deep_trace_is_truncated_and_limited_in_width() {
    let text = get_answer_text("grid 1 x 500; trace find");
    assert!(text.contains("The log is cut after 200 lines") && text.contains("In all: 500 nodes"), "{text}");
    assert!(text.lines().take(200).all(|line| line.len() <= 120));
}

#[test]
fn a_timed_out_trace_prints_its_log() {
    let output = run_gridwalk(&["--timeout", "0.3", "-e", "grid 9 x 9; trace count moves king"]);
    assert_eq!(output.status, 3);
    assert!(output.stdout.contains("So far: ") && output.stdout.contains("(stopped at the time limit)"));
}

#[test]
fn an_unsound_result_is_flagged_and_has_a_null_answer() {
    let spec = "grid 3 x 3; trace count using marking expect 12";
    let output = run_gridwalk(&["-e", spec]);
    assert!(output.status == 0 && output.stdout.contains("unsound") && output.stderr.contains("not checked"));
    assert_eq!(run_json(&["-e", spec]).1["answer"], Value::Null);

    let (status, record) = run_json(&["-e", "grid 3 x 3; compare count using marking, memo, auto expect 12"]);
    assert_eq!((status, extract_field(&record["variants"], "answer")), (0, json!([null, "12", "12"])));
}

#[test]
fn compare_runs_the_applicable_variants() {
    let list_names =
        |query| extract_field(&run_json(&["-e", "grid 3 x 3", "-e", query]).1["variants"], "name");
    assert_eq!(list_names("compare count"), json!(["naive", "pruned", "warnsdorff", "memo"]));
    assert_eq!(
        list_names("compare find"),
        json!(["naive", "pruned", "warnsdorff", "memo", "deepening", "marking"])
    );
}

#[test]
fn a_timed_out_variant_does_not_starve_the_others() {
    let spec =
        "grid 12 x 12; compare find moves king to (0, 11) walls (0..1, 10), (1, 11) using naive, marking";
    let (status, record) = run_json(&["--timeout", "1", "-e", spec]);
    assert_eq!((status, extract_field(&record["variants"], "answer")), (0, json!([null, "none"])));
    assert_eq!(
        run_gridwalk(&["--timeout", "0.1", "-e", "grid 9 x 9; compare count moves king using naive"]).status,
        3
    );
}

#[test]
fn expect_checks_a_trace_and_a_comparison() {
    for prefix in ["trace", "compare"] {
        let get_status = |path_count| {
            run_gridwalk(&["-e", &format!("grid 3 x 3; {prefix} count expect {path_count}")]).status
        };
        assert_eq!((get_status(12), get_status(13)), (0, 1));
    }
}

#[test]
fn yaml_output_matches_json_output() {
    for (query, key) in [("explain count", "plan"), ("trace find", "events"), ("compare count", "answer")] {
        let arguments = ["-e", "grid 3 x 3", "-e", query];
        let yaml: Value =
            serde_yaml::from_str(&run_gridwalk(&[&["--format", "yaml"], &arguments[..]].concat()).stdout)
                .unwrap();
        assert_eq!(yaml[key], run_json(&arguments).1[key]);
    }
}
