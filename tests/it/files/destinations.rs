//! What `--save`, `--record` and `--report` may write over.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use super::drama::Desk;
use super::support::write;

const WORLD: &str = "kind.dog.actor = true\nscene.spawn = [{ name = 'rex', kind = 'dog' }]";

fn read(desk: &Desk, name: &str) -> Vec<u8> {
    fs::read(desk.0.path().join(name)).unwrap()
}

#[test]
fn an_output_never_takes_the_place_of_an_input_or_of_another() {
    let desk = Desk::new(WORLD);
    write(desk.0.path(), "orders", r#"{"t": 0, "cmd": "no_focus"}"#);
    fs::create_dir(desk.0.path().join("sub")).unwrap();
    desk.drama("run world.toml --for 1 --save old");
    let inputs = || ["world.toml", "orders", "old"].map(|name| read(&desk, name));
    let before = inputs();
    for (arguments, cause) in [
        ("world.toml --report world.toml", "`--report world.toml` would overwrite a file of"),
        (". --save sub/../world.toml", "a file of the world"),
        (". --commands orders --record ./orders", "the file of Commands"),
        (". --load old --record old", "the save that `--load` reads"),
        (". --save new --report sub/../new", "what `--save` writes"),
        (". --save new --report sub", "cannot write sub"),
    ] {
        desk.drama(&format!("run {arguments}")).assert_refused(&[cause]);
    }
    assert_eq!(inputs(), before);
    assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), 4);
    desk.drama("run world.toml --for 1 --load old --save old");
    assert_ne!(read(&desk, "old"), before[2]);
}

#[cfg(unix)]
#[test]
fn links_are_seen_through() {
    let desk = Desk::new(WORLD);
    let at = |name| desk.0.path().join(name);
    for (target, link) in [("world.toml", "soft"), ("new", "dangling")] {
        std::os::unix::fs::symlink(target, at(link)).unwrap();
    }
    fs::hard_link(at("world.toml"), at("hard")).unwrap();
    desk.drama("run world.toml --report soft").assert_refused(&["a file of the world"]);
    desk.drama("run world.toml --save new --report dangling").assert_refused(&["`--save` writes"]);
    for options in ["--report hard", "--report dangling", "--save /dev/null --report /dev/null"] {
        assert_eq!(desk.drama(&format!("run world.toml --for 1 {options}")).code, 0, "{options}");
    }
    assert_eq!(read(&desk, "world.toml"), WORLD.as_bytes());
    assert!(read(&desk, "new").starts_with(b"<!doctype html>"));
}

#[test]
fn an_interrupted_run_leaves_the_old_report_whole() {
    let desk = Desk::new(WORLD);
    write(desk.0.path(), "page.html", "old");
    let mut command = desk.command("run world.toml --for 100000000 --report page.html");
    let mut run = command.stdout(Stdio::piped()).spawn().unwrap();
    // Once it prints, it is under way.
    let started = run.stdout.as_mut().unwrap().read_exact(&mut [0]);
    run.kill().unwrap();
    assert!(!run.wait().unwrap().success() && started.is_ok());
    assert_eq!(read(&desk, "page.html"), b"old");
    assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), 2);

    desk.drama("run world.toml --for 1 --report page.html");
    assert!(read(&desk, "page.html").starts_with(b"<!doctype html>"));
}
