def test_a_sheet_s_cell_is_mended_in_the_grid(page):
    sheet = "Hand,Ann,Bob,Cleo,![](http://127.0.0.1:1/x)\n1,4,13,6,3\n2,1,18,5,3\n3,17,2,5,2"
    upload(page, {"name": "s.csv", "mimeType": "text/csv", "buffer": sheet.encode()})
    expect(page.get_by_title("B3: Points")).to_have_text("1")
    expect(page.get_by_text("impossible-score").first).to_be_visible()
    for label, choice in (("In column", "B"), ("In row", "3")):
        page.get_by_role("combobox", name=label).click()
        click(page, choice, "option")
    page.get_by_label("Write", exact=True).fill("0")
    click(page, "Mend the cell")
    expect(page.get_by_title("B3: Points")).to_have_text("0")
    expect(page.get_by_text("impossible-score")).to_have_count(0)
