//! The client with the example agent.

use tempfile::tempdir;

use crate::*;

#[test]
fn it_asks_once_and_a_second_run_keeps_the_first_note() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("my dir")).unwrap();
    let mut client =
        Client::start(&folder, &["--prompt", "release is on Friday", "--cwd", "my dir"]);
    client.shows("Thinking: ").shows("[x] Read the notes").shows("+release is on Friday");
    client.shows("Answer y, N");
    assert_eq!(file(&folder, "my dir/NOTES.md"), None);
    let output = client.types("y\n").shows("[x] Add a note to NOTES.md").shows("Noted in").exits(0);
    assert_eq!(output.matches("Answer y, N").count(), 1);

    let agent = example("agent");
    let arguments =
        ["--yes", "--prompt=bring cake", "--cwd", "./my dir/", "--", agent.to_str().unwrap()];
    assert!(!Client::start(&folder, &arguments).exits(0).contains("Answer y, N"));
    assert_eq!(file(&folder, "my dir/NOTES.md").unwrap(), "release is on Friday\nbring cake\n");
}

#[test]
fn no_an_empty_line_and_the_end_of_input_all_refuse() {
    for input in ["n\n", "\n", "2\r\n", "", "maybe\n"] {
        let folder = tempdir().unwrap();
        Client::start(&folder, &["-p", "x"])
            .types(input)
            .ends_input()
            .shows("as they were")
            .exits(0);
        assert_eq!(file(&folder, "NOTES.md"), None, "{input:?}");
    }
}

#[test]
fn without_a_prompt_it_chats_until_the_input_ends() {
    let folder = tempdir().unwrap();
    Client::start(&folder, &[]).types("one\ny\n\ntwo\nn\nthree\n1\n").ends_input().exits(0);
    assert_eq!(file(&folder, "NOTES.md").unwrap(), "one\nthree\n");
}

#[test]
fn an_edit_made_while_the_question_is_open_is_kept_with_its_line_endings() {
    let folder = tempdir().unwrap();
    let mut client = Client::start(&folder, &["-p", "new"]);
    client.shows("Answer y, N");
    fs::write(folder.path().join("NOTES.md"), "\u{feff}a\r\nb").unwrap();
    client.types("y\n").exits(0);
    assert_eq!(file(&folder, "NOTES.md").unwrap(), "\u{feff}a\r\nb\r\nnew\r\n");
}

#[test]
fn notes_that_cannot_be_read_are_not_overwritten() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("NOTES.md"), b"caf\xe9").unwrap();
    Client::start(&folder, &["-y", "-p", "x"]).shows("UTF-8").exits(1);
    assert_eq!(fs::read(folder.path().join("NOTES.md")).unwrap(), b"caf\xe9");
}

#[test]
fn mistakes_get_a_message_and_a_status() {
    let folder = tempdir().unwrap();
    for (arguments, message, status) in [
        (&["--help"][..], "Usage:", 0),
        (&["--nope"], "--nope", 2),
        (&["--prompt"], "--prompt", 2),
        (&["stray"], "stray", 2),
        (&["--cwd", "missing"], "cannot use `missing`", 2),
        (&["--", "no-such-agent", "--help"], "cannot start `no-such-agent`", 1),
    ] {
        Client::start(&folder, arguments).shows(message).exits(status);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_cancels_the_turn_and_the_chat_goes_on() {
    use rustix::process::Signal;
    let folder = tempdir().unwrap();
    let mut chat = Client::start(&folder, &[]);
    chat.types("one\n")
        .shows("Answer y, N")
        .gets(Signal::INT)
        .shows("(cancelled)")
        .shows("Cancelled.");
    chat.types("two\ny\n").ends_input().exits(0);
    assert_eq!(file(&folder, "NOTES.md").unwrap(), "two\n");

    Client::start(&folder, &["-p", "x"]).shows("Answer y, N").gets(Signal::INT).exits(130);
}
