fn main() {
    let is = |name, wanted| std::env::var(name).is_ok_and(|value| value == wanted);
    if is("CARGO_CFG_TARGET_ARCH", "wasm32") {
        // The library's limits on nesting are tested on a thread of 2 MiB. The linker's default is 1 MiB.
        println!("cargo::rustc-link-arg=-zstack-size={}", 2 << 20);
        // The linker pads each call to five bytes, for debug information that a release build lacks.
        if is("PROFILE", "release") && is("DEBUG", "false") {
            println!("cargo::rustc-link-arg=--strip-debug");
            println!("cargo::rustc-link-arg=--compress-relocations");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}
