use std::ffi::CStr;
use std::mem::MaybeUninit;

use drama_princess::Library;

use crate::library::DramaLibrary;
use crate::stage::{drama_stage_free, drama_stage_new, drama_stage_tick, enter};
use crate::status::{DramaStatus, drama_error, guard};

#[test]
fn a_panic_becomes_an_error_and_its_stage_can_only_be_freed() {
    let library = DramaLibrary::new(Library::from_text("").unwrap());
    let mut stage = MaybeUninit::uninit();
    assert_eq!(drama_stage_new(Some(&library), 0, None, Some(&mut stage)), DramaStatus::Ok);
    // SAFETY: the Stage was made above, and is freed last.
    unsafe {
        let stage = stage.assume_init();
        let status = guard(|| {
            let inside = enter(stage.as_ref())?;
            panic!("at {} s", inside.stage.time());
        });
        assert_eq!(status, DramaStatus::Internal);
        assert_eq!(CStr::from_ptr(drama_error()), c"a bug in Drama Princess: at 0 s");
        assert_eq!(drama_stage_tick(stage.as_ref(), 0.1), DramaStatus::Internal);
        assert_eq!(drama_stage_free(stage), DramaStatus::Ok);
    }
}
