//! Help, completions and man pages.

use crate::{run, run_in};

/// Every command below `path`, as the words that name it.
fn commands(path: &str) -> Vec<String> {
    let help = run(&format!("{path} --help"), &[]).out;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let below = names.filter(|name| *name != "help").flat_map(|name| commands(&format!("{path} {name}")));
    below.chain([path.to_owned()]).collect()
}

#[test]
fn every_command_has_examples_a_man_page_and_completions() {
    let (folder, script) = (tempfile::tempdir().unwrap(), run("completions bash", &[]).out);
    run_in(folder.path(), "man --folder man1").expect(0, &[]);
    let all = commands("");
    assert!(all.contains(&" generate".to_owned()));
    for command in all {
        assert!(run(&format!("{command} --help"), &[]).out.contains("Examples:\n  "), "{command}");
        let name = format!("quadrille{}", command.replace(' ', "-"));
        let page = std::fs::read_to_string(folder.path().join(format!("man1/{name}.1"))).unwrap();
        assert!(
            page.contains(&format!(".TH {name} 1")) && run(&format!("man {command}"), &[]).out == page,
            "{command}"
        );
        assert!(script.contains(command.rsplit(' ').next().unwrap()));
    }
    run("man solves", &[]).expect(2, &[]).says("there is no command \"solves\"");
}
