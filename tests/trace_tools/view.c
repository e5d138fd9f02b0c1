#include "tools.h"

#include <sys/stat.h>

enum { NO_BROWSER = 77 };

TestSuite(view, IN_WORKSPACE);

static void page_check(const char *trace, const char *script)
{
    MUST(TOOL("view", trace, "-o", "t.html"));
    cr_expect_str_empty(file_read("err"));
    /* A sanitized build writes the same page. */
    if (IS_SANITIZED)
        return;

    const int status = RUN(HERE "page/browse", "t.html", script);
    if (status == NO_BROWSER)
        cr_skip_test("Chromium is not installed, so the page was not opened.");
    MUST(status);
    cr_expect(strcmp(file_read("out"), "finished\n") == 0, "%s", file_read("out"));
}

Test(view, keys_step_through_owners_streams_contents_and_findings)
{
    page_check(HERE "story.trace", HERE "page/story.js");
}

Test(view, names_stay_text)
{
    MUST(RUN("cp", HERE "hostile.trace", "<img src=x>.trace"));
    page_check("<img src=x>.trace", HERE "page/hostile.js");
    cr_expect_eq(occurrences("t.html", "<img"), 0);
    cr_expect_eq(occurrences("t.html", "</script"), 2);
}

Test(view, a_hundred_thousand_calls)
{
    struct stat page;

    long_trace_write("100000");
    page_check("t.trace", HERE "page/long.js");
    cr_assert_eq(stat("t.html", &page), 0);
    cr_expect_lt(page.st_size, 20 << 20);
}

Test(view, the_page_names_no_other_file)
{
    file_write("t.trace", HEADING);
    MUST(cuemu_run("view t.trace -o t.html"));
    EXPECT_IN("t.html", "{\"calls\":[\n],");
    EXPECT_IN("t.html", "default-src 'none'");
    cr_expect_eq(occurrences("t.html", "src=") + occurrences("t.html", "href=") +
                     occurrences("t.html", "url("),
                 0);
}

/* Each of these findings depends on what has run, or on what is dead or protected. */
Test(view, looking_changes_nothing)
{
    MUST(
        SHELL("for trace in \"$1\"/examples/traces/*.trace; do"
              "    \"$0\" view \"$trace\" -fo t.html &&"
              "    grep -qF \"\\\"title\\\":\\\"$(basename \"$trace\" .trace)\\\"\" t.html &&"
              "    ! grep -qF '\"kind\":\"difference\"' t.html || { echo \"$trace\" >&2; exit 1; };"
              "done",
              SOURCE_DIR));

    const char *every_part = version_1;
    MUST(TOOL("view", every_part, "-fo", "t.html"));
    cr_expect_eq(occurrences("t.html", "\"kind\":\"difference\""), 0);
}
