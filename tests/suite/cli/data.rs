//! `--format json` and `--format yaml`.

use serde::Deserialize;
use serde_json::{Value, json};

use super::run_gridwalk;

fn get_json_records(spec: &str) -> Vec<Value> {
    let text = run_gridwalk(&["--format", "json", "-e", spec]).stdout;
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn remove_seconds(mut record: Value) -> Value {
    assert!(record["stats"]["seconds"].take().is_f64());
    for solver in record["stats"].get_mut("solvers").and_then(Value::as_array_mut).into_iter().flatten() {
        assert!(solver["seconds"].take().is_f64());
    }
    record
}

#[test]
fn keys_have_a_fixed_order() {
    let text = run_gridwalk(&["--format", "json", "-e", "grid 2 x 2; shortest moves king"]).stdout;
    let expected_prefix = r#"{"query":"shortest","paths":[{"cells":[[0,0],[1,1]],"moves":1,"cost":1}],"status":"done","answer":"1","stats":{"method":"#;
    assert!(text.starts_with(expected_prefix), "{text}");
}

#[test]
fn counts_are_strings() {
    let record = &get_json_records("grid 3 x 3; count by length")[0];
    assert_eq!(record["answer"], "12");
    assert_eq!(record["by_length"], json!({"4": "6", "6": "4", "8": "2"}));
}

#[test]
fn a_long_path_is_not_truncated() {
    let record = &get_json_records("grid 1 x 40000; shortest")[0];
    let cells: Vec<_> = (0..40000).map(|column| [0, column]).collect();
    assert!(record["paths"][0]["cells"] == json!(cells), "the cells differ");
}

#[test]
fn yaml_and_json_records_are_equal() {
    let spec = "grid [['no', '~', '\"', '1e3', 'é'], ['a: b', '[', '*', '007', 'null']]
        open all; list; find; count by length; show; length 0; list; find; count by length";
    let yaml = run_gridwalk(&["--format", "yaml", "-e", spec]).stdout;
    let documents = serde_yaml::Deserializer::from_str(&yaml).map(|text| Value::deserialize(text).unwrap());
    let records: Vec<_> = get_json_records(spec).into_iter().map(remove_seconds).collect();
    assert_eq!(records.len(), 7);
    assert_eq!(records[1]["paths"][0]["labels"][0], "no");
    assert_eq!(documents.map(remove_seconds).collect::<Vec<_>>(), records);
}

#[test]
fn a_cost_above_2_to_the_53_is_a_string() {
    for expected in [json!(9_007_199_254_740_992_u64), json!("9007199254740993")] {
        let cost = expected.to_string().replace('"', "");
        for query in ["shortest", "list", "trace find"] {
            let spec = format!("grid 1 x 2; cost {cost}; {query}");
            assert_eq!(get_json_records(&spec)[0]["paths"][0]["cost"], expected, "{spec}");
            let yaml: Value =
                serde_yaml::from_str(&run_gridwalk(&["--format", "yaml", "-e", &spec]).stdout).unwrap();
            assert_eq!(yaml["paths"][0]["cost"], expected, "{spec}");
        }
    }
}
