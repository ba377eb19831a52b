use super::*;

fn sound(platform: &str, needs: &[&str]) -> Headers {
    Headers {
        platform: platform.parse().unwrap(),
        has_entry: true,
        needs: needs.iter().map(|&name| name.to_owned()).collect(),
        glibc: None,
        has_signature: false,
        alignment: 4096,
    }
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, cause: &str) {
    let error = result.unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_real_program_is_read_and_is_not_taken_for_the_extension() {
    let program = std::fs::read(std::env::current_exe().unwrap()).unwrap();
    let (headers, host) = (Headers::read(&program).unwrap(), Platform::host().unwrap());
    assert!(!headers.needs.is_empty());
    assert_eq!(headers.glibc > Some((2, 2)), host.0 == System::Linux);
    assert_refused(headers.ensure_for(host), "does not export gdext_rust_init");
    for other in Platform::all().filter(|&other| other != host) {
        assert_refused(headers.ensure_for(other), &format!("{host}, not {other}"));
    }
}

#[test]
fn text_is_no_library() {
    assert_refused(Headers::read(&[b'a'; 200]), "not a library");
}

#[test]
fn glibc_may_be_no_later_than_godots() {
    let needing = |version: &str| Headers {
        glibc: glibc_version(version.as_bytes()),
        ..sound("linux.arm64", &["libc.so.6"])
    };
    for version in ["GLIBC_2.3.4", "GLIBC_2.28", "GCC_4.2.0"] {
        needing(version).ensure_portable().unwrap();
    }
    assert_refused(needing("GLIBC_2.29").ensure_portable(), "glibc 2.29");
}

#[test]
fn a_compilers_runtime_is_no_part_of_windows() {
    let own = ["KERNEL32.dll", "api-ms-win-crt-heap-l1-1-0.dll"];
    sound("windows.x86_64", &own).ensure_portable().unwrap();
    for runtime in ["VCRUNTIME140.dll", "libgcc_s_seh-1.dll", "libunwind.dll"] {
        let headers = sound("windows.x86_64", &[own[0], runtime]);
        assert_refused(headers.ensure_portable(), runtime);
    }
}

#[test]
fn only_apples_own_processors_need_a_signature() {
    let intel = sound("macos.x86_64", &[]);
    intel.ensure_for(intel.platform).unwrap();
    let mut apple = sound("macos.arm64", &[]);
    assert_refused(apple.ensure_for(apple.platform), "no code signature");
    apple.has_signature = true;
    apple.ensure_for(apple.platform).unwrap();
}

#[test]
fn only_android_needs_large_pages() {
    let linux = sound("linux.arm64", &[]);
    linux.ensure_for(linux.platform).unwrap();
    let mut phone = sound("android.arm64", &[]);
    assert_refused(phone.ensure_for(phone.platform), "16 KB pages");
    phone.alignment = 16 * 1024;
    phone.ensure_for(phone.platform).unwrap();
}
