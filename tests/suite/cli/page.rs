//! `--out` with `.html`. The tests that need Chromium are ignored by default.

use std::fs;
use std::process::Command;

use super::{ProcessOutput, run_in_directory};

const HTML_INJECTION_SPEC: &str =
    r#"grid [["<!--", "</script>"], ["<img src>", "&lt;"]]; open all; trace find # </script><img src>"#;

fn render_page(spec: &str) -> String {
    let directory = tempfile::tempdir().unwrap();
    let output = run_in_directory(directory.path(), &["-e", spec, "--out", "page.html"]);
    assert_eq!(output.status, 0, "{}", output.stderr);
    fs::read_to_string(directory.path().join("page.html")).unwrap()
}

#[test]
fn the_page_shows_the_last_query() {
    let page = render_page("grid 2 x 2\ncount\ntrace find");
    assert!(page.contains(r#""query":"trace find""#) && page.contains(r#""kinds":"sssf"#), "{page}");
}

#[test]
fn labels_cannot_close_the_script_element() {
    let page = render_page(HTML_INJECTION_SPEC);
    assert_eq!(page.matches("</script>").count(), 2);
    assert!(!page.contains("<img") && !page.contains("<!--"));
}

#[test]
fn a_huge_board_makes_a_small_page() {
    assert!(render_page("grid 3000 x 3000; to (5, 0); find").len() < 1 << 20);
}

#[test]
fn an_invalid_destination_is_rejected_before_any_query_runs() {
    let directory = tempfile::tempdir().unwrap();
    fs::create_dir(directory.path().join("directory.html")).unwrap();
    for (name, expected_message) in
        [("a.doc", ".html"), ("a", ".html"), ("no/a.html", "its directory"), ("directory.html", "regular")]
    {
        let output = run_in_directory(directory.path(), &["-e", "grid 2 x 2; find", "--out", name]);
        assert_eq!((output.status, &*output.stdout), (2, ""));
        assert!(output.stderr.contains(expected_message), "{}", output.stderr);
    }
}

#[test]
fn an_existing_page_is_kept_if_there_is_no_search() {
    let directory = tempfile::tempdir().unwrap();
    let page = directory.path().join("page.html");
    fs::write(&page, "old").unwrap();
    for spec in ["grid 2 x 2", "grid 2 x 2; show", "grid 2 x 2; fnid"] {
        assert_eq!(
            run_in_directory(directory.path(), &["-e", spec, "--out", "page.html"]).status,
            2,
            "{spec}"
        );
        assert_eq!(fs::read_to_string(&page).unwrap(), "old");
    }
}

#[cfg(unix)]
#[test]
fn an_input_is_never_overwritten() {
    let inputs: [(&str, &str, &[&str]); 3] = [
        ("in.grid", "grid 2 x 2; find", &["in.grid"]),
        ("in.html", "S.\n.G", &["-e", "grid file \"./in.html\"\ngrid 2 x 2\nfind"]),
        ("in.yaml", "memo: false", &["-e", "grid 2 x 2; find using \"in.yaml\""]),
    ];
    for (name, text, arguments) in inputs {
        let directory = tempfile::tempdir().unwrap();
        fs::write(directory.path().join(name), text).unwrap();
        std::os::unix::fs::symlink(name, directory.path().join("link.html")).unwrap();
        let output = run_in_directory(directory.path(), &[arguments, &["--out", "link.html"]].concat());
        assert_eq!((output.status, &*output.stdout), (2, ""));
        assert!(output.stderr.contains("it is an input"), "{}", output.stderr);
        assert_eq!(fs::read_to_string(directory.path().join(name)).unwrap(), text);
    }
}

/// Opens a spec's page in the browser that `CHROMIUM` names, and runs one scenario of `page.js` on it.
fn check_in_browser(spec: &str, scenario: &str) {
    let directory = tempfile::tempdir().unwrap();
    let harness = format!("<head><script>{}</script>", include_str!("page.js"));
    let page =
        render_page(spec).replacen("<head>", &harness, 1) + &format!("<script>check({scenario})</script>");
    let file = directory.path().join("page.html");
    fs::write(&file, format!("\u{feff}{page}")).unwrap();

    let mut browser = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    browser.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    browser.args(["--disable-background-networking", "--disable-component-update", "--window-size=1400,900"]);
    browser.arg(format!("--user-data-dir={}", directory.path().join("profile").display()));
    // Chromium's sandbox does not start as root.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&fs::metadata(&file).unwrap()) == 0 {
        browser.arg("--no-sandbox");
    }
    let output =
        ProcessOutput::from(browser.arg("--dump-dom").arg(&file).output().expect("Chromium is installed"));
    let verdict = output.stdout.split_once("data-verdict=\"").and_then(|(_, rest)| rest.split('"').next());
    assert_eq!(verdict, Some("passed"), "{}", output.stderr);
}

#[test]
#[ignore = "needs Chromium"]
fn browser_handles_keys_slider_clicks_and_folding() {
    check_in_browser("grid 3 x 3; walls (1, 1), (2, 1); trace find", "controls");
}

#[test]
#[ignore = "needs Chromium"]
fn browser_shows_html_in_labels_as_text() {
    check_in_browser(HTML_INJECTION_SPEC, "hostileLabels");
}

#[test]
#[ignore = "needs Chromium"]
fn browser_names_prunes_and_unsound_variants() {
    check_in_browser("grid 4 x 4; trace count using pruned", "prunes");
    check_in_browser("grid 3 x 3; trace count using marking", "unsound");
}

#[test]
#[ignore = "needs Chromium"]
fn browser_seeks_in_a_long_trace() {
    check_in_browser("grid 6 x 6; count", "longTrace");
}
