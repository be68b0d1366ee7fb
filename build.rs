//! The gallery is built into the binary, so a spec that is added to it must cause a new build.

fn main() {
    println!("cargo::rerun-if-changed=specs");
}
