def test_staff_find_and_delete_a_named_style(staff, services):
    for name in ("KIND", "<RUDE>"):
        services.store.styles.save(name, b"style")
    services.store.flush()
    found = staff.get("/works/styles?find=rude").text
    assert "&lt;RUDE&gt;" in found and "KIND" not in found
    staff.post("/works/styles/delete", data={"name": "<RUDE>"})
    assert services.store.styles.names() == ["KIND"]
