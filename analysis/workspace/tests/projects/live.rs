use super::*;

#[test]
fn an_unsaved_edit_of_a_definition_reverifies_its_users_and_nothing_else() {
    let definitions = [
        ("A.td", "a", tablegen("a", &["old"])),
        ("B.td", "b", tablegen("b", &["old"])),
        ("c.irdl.mlir", "c", irdl("c", "old")),
        ("d.irdl.mlir", "d", irdl("d", "old")),
        ("e.py", "e", python("e", "old")),
        ("f.py", "f", python("f", "old")),
    ];
    let mut workspace = Workspace::new(&[]);
    let users = definitions.each_ref().map(|(_, dialect, _)| format!("use-{dialect}.mlir"));
    for ((name, dialect, text), user) in definitions.iter().zip(&users) {
        workspace.write(name, text);
        workspace.open(user, &generic(&format!("{dialect}.old")));
    }
    for ((name, dialect, _), user) in definitions.iter().zip(&users) {
        let before = users.each_ref().map(|user| workspace.parse(user));
        assert_eq!(workspace.errors(user), "");
        workspace.loads();
        workspace.replace(
            name,
            if name.ends_with("mlir") { "@old" } else { "\"old\"" },
            if name.ends_with("mlir") { "@new" } else { "\"new\"" },
        );
        let parsed_again = users.iter().zip(&before).filter(|(user, old)| !Arc::ptr_eq(old, &workspace.parse(user)));
        assert_eq!(parsed_again.map(|(user, _)| user).collect::<Vec<_>>(), [user]);
        assert_eq!(workspace.loads(), [format!("the {dialect} dialect")]);
        assert!(workspace.errors(user).contains(&format!("{dialect}.old")));

        workspace.host.close(&workspace.path(name));
        assert_eq!(workspace.errors(user), "");
    }
}

#[test]
fn a_dialect_that_only_includes_another_is_no_part_of_it() {
    let b = format!("include \"A.td\"\n{}", tablegen("b", &["old"]));
    let mut workspace = Workspace::new(&[("A.td", &tablegen("a", &["x"])), ("B.td", &b), ("t.mlir", &generic("a.x"))]);
    let before = workspace.parse("t.mlir");
    workspace.replace("B.td", "\"old\"", "\"new\"");
    assert!(Arc::ptr_eq(&before, &workspace.parse("t.mlir")));
}

#[test]
fn an_edit_of_ir_loads_nothing() {
    let mut workspace = Workspace::new(&[("A.td", &tablegen("a", &["x", "y"])), ("t.mlir", &generic("a.x"))]);
    assert_eq!(workspace.errors("t.mlir"), "");
    workspace.loads();
    workspace.replace("t.mlir", "a.x", "a.y");
    assert_eq!((workspace.errors("t.mlir"), workspace.loads()), (String::new(), Vec::new()));
}

#[test]
fn definitions_come_and_go_on_the_disk_and_in_the_editor() {
    let mut workspace = Workspace::new(&[("later.mlir", ""), ("t.mlir", &generic("a.x"))]);
    let is_clean = |workspace: &Workspace| workspace.errors("t.mlir").is_empty();
    assert!(!is_clean(&workspace));

    workspace.open("Unsaved.td", &tablegen("a", &["x"]));
    assert!(is_clean(&workspace));
    workspace.host.close(&workspace.path("Unsaved.td"));
    assert!(!is_clean(&workspace));

    let later = [workspace.path("later.mlir")];
    workspace.write("later.mlir", irdl("a", "x"));
    workspace.host.changed_on_disk(&later, false);
    assert!(is_clean(&workspace));
    std::fs::remove_file(&later[0]).unwrap();
    workspace.host.changed_on_disk(&later, true);
    assert!(!is_clean(&workspace));
}

#[test]
fn a_folder_of_definitions_is_moved_away_and_back() {
    let mut workspace = Workspace::new(&[("here/A.td", &tablegen("a", &["x"])), ("t.mlir", &generic("a.x"))]);
    let here = workspace.path("here");
    let away = workspace.path(".away");
    assert_eq!(workspace.errors("t.mlir"), "");
    assert!(!workspace.host.changed_on_disk(&[workspace.path("a.o")], true));
    for (from, to) in [(&here, &away), (&away, &here)] {
        std::fs::rename(from, to).unwrap();
        assert!(workspace.host.changed_on_disk(std::slice::from_ref(&here), true));
        assert!(workspace.host.take_definitions_changed());
        assert_eq!(workspace.errors("t.mlir").is_empty(), *to == here);
    }
}

#[test]
fn a_new_file_that_is_reported_as_changed_is_found() {
    let mut workspace = Workspace::new(&[]);
    let report = |workspace: &mut Workspace, name: &str, text: &str| {
        workspace.write(name, text);
        assert!(workspace.host.changed_on_disk(&[workspace.path(name)], false));
    };
    assert!(!workspace.knows("t.mlir", "a.x"));
    report(&mut workspace, "A.td", &tablegen("a", &["x"]));
    assert!(workspace.knows("t.mlir", "a.x"));

    // To save it again is no reason to search the workspace again.
    workspace.loads();
    report(&mut workspace, "A.td", &tablegen("a", &["y"]));
    assert!(workspace.knows("t.mlir", "a.y"));
    assert_eq!(workspace.loads(), ["the a dialect"]);

    assert!(!workspace.knows("t.mlir", "b.x"));
    report(&mut workspace, mlir_workspace::CONFIG_FILE, "allow-unregistered = ['b']");
    assert!(workspace.knows("t.mlir", "b.x"));
}

#[test]
fn a_cancel_stops_the_loading_of_definitions() {
    let workspace = Workspace::new(&[("A.td", &tablegen("a", &["x"])), ("t.mlir", &generic("a.x"))]);
    let snapshot = workspace.host.snapshot();
    snapshot.canceller()();
    assert!(snapshot.run(|snapshot| snapshot.dialect_names(&workspace.path("t.mlir"))).is_err());
    assert_eq!(workspace.errors("t.mlir"), "");
}

#[test]
fn a_new_file_has_only_its_own_project_searched_again() {
    let mut workspace = Workspace::new(&[("one/A.td", &tablegen("a", &["x"])), ("two/B.td", &tablegen("b", &["x"]))]);
    let folders = vec![workspace.path("one"), workspace.path("two")];
    let include = vec![workspace.path("include")];
    workspace.host.set_options(|options| *options = Options { folders, include, ..options.clone() });
    assert!(workspace.knows("one/t.mlir", "a.x") && workspace.knows("two/t.mlir", "b.x"));
    workspace.loads();

    workspace.write("two/C.td", tablegen("c", &["x"]));
    assert!(workspace.host.changed_on_disk(&[workspace.path("two/C.td")], true));
    assert!(workspace.knows("one/t.mlir", "a.x"));
    assert_eq!(workspace.loads(), [""; 0]);
    assert!(workspace.knows("two/t.mlir", "c.x"));
}
