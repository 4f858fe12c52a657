//! The commands that the manual and `--help` show.

use std::fs;
use std::path::Path;

use dg::files::source::Source;

use crate::support::Project;

/// The arguments of each line that runs `dg`, up to a comment or a redirection.
fn commands(text: &str) -> Vec<Vec<String>> {
    let words = |line: &str| {
        let mut words = vec![String::new()];
        let mut quote = None;
        for letter in line.chars() {
            match (letter, quote) {
                ('"' | '\'', None) => quote = Some(letter),
                (_, Some(opening)) if letter == opening => quote = None,
                ('#' | '>' | '|', None) => break,
                (' ', None) => words.push(String::new()),
                _ => words.last_mut().unwrap().push(letter),
            }
        }
        words.into_iter().filter(|word| !word.is_empty()).collect()
    };
    text.lines()
        .filter_map(|line| line.trim_start().trim_start_matches("$ ").strip_prefix("dg "))
        .map(words)
        .collect()
}

/// Runs a page's commands in order, beside a folder `my-schematics` that holds the starter's rooms
/// and nothing else.
fn follow(page: &str) -> Project {
    let project = Project::new();
    let rooms = Path::new("schematics/dungeon");
    for file in Source::Starter
        .files_under(rooms)
        .unwrap()
        .iter()
        .filter(|file| file.extension().unwrap() == "schem")
    {
        let name = file.file_name().unwrap().display();
        project.write(
            &format!("my-schematics/{name}"),
            Source::Starter.read(&rooms.join(file)).unwrap(),
        );
    }
    let commands =
        commands(&fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap());
    assert!(!commands.is_empty());
    for words in commands.iter().filter(|words| !words.contains(&"--watch".to_owned())) {
        let outcome = project.dg_with("", &Vec::from_iter(words.iter().map(String::as_str)));
        assert_eq!(outcome.code, Some(0), "dg {}\n{}", words.join(" "), outcome.stderr);
    }
    project
}

#[test]
fn the_tutorial_ends_with_a_world() {
    assert!(follow("docs/first-dungeon.md").path("MyDungeon/level.dat").exists());
}

#[test]
fn every_command_has_examples_whose_options_exist() {
    let project = Project::new();
    let mut pending = vec![String::new()];
    while let Some(command) = pending.pop() {
        let help = project.dg(&format!("{command} --help")).succeeds().stdout.clone();
        let examples = commands(help.split_once("Examples:").map_or("", |(_, examples)| examples));
        assert!(!examples.is_empty(), "`dg {command} --help` has no examples");
        for words in examples {
            // The options before --help are parsed first, and nothing runs.
            project
                .dg_with("", &Vec::from_iter(words.iter().map(String::as_str).chain(["--help"])))
                .succeeds();
        }
        let listed = help
            .split_once("Commands:\n")
            .map_or("", |(_, rest)| rest)
            .lines()
            .take_while(|line| !line.is_empty());
        let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        pending.extend(
            names
                .filter(|name| !["", "help"].contains(name))
                .map(|name| format!("{command} {name}")),
        );
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Project::new().dg(&format!("completions {shell}")).succeeds().stdout.clone();
        assert!(script.contains("detect") && script.contains("from-plan"), "{shell}");
    }
}

#[test]
fn the_readmes_commands_run() {
    assert!(follow("README.md").path("MyDungeon/level.dat").exists());
}
