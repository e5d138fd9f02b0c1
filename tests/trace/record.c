/* cuemu record. */
#include "trace/trace.h"

TestSuite(record, IN_WORKSPACE);

static int subject_record(const char *name, const char *path)
{
    return SHELL("ulimit -c 0; \"$0\" record -f -o \"$1\" -- \"$2\" \"$3\"", path, SUBJECT, name);
}

static void round_trip_expect(const char *name)
{
    cr_assert_eq(subject_record(name, "t"), 0, "%s", file_read("err"));
    for (char seed[] = "0"; seed[0] < '4'; seed[0]++) {
        cr_expect_eq(RUN(COMMAND_PATH, "replay", "--seed", seed, "t"), 0, "%s", file_read("out"));
        EXPECT_SILENCE();
    }
}

Test(record, pitches_are_symbolic_also_in_kernel_arguments)
{
    round_trip_expect("pitches");
    EXPECT_IN("t", "{mapped1, 256, 5, pitch1}");
    EXPECT_IN("t", "{mapped1, 64, 5, pitch1 / 4}");
    EXPECT_IN("t", "cudaMemset(mapped1, 0, 5 * pitch1)");
    EXPECT_IN("t", "mapped1 + 3 * pitch1 + 8");
    cr_expect_eq(occurrences("t", "host_hash("), 5);
}

Test(record, a_recording_under_one_seed_replays_under_others)
{
    setenv("CUEMU_OPTIONS", "seed=5", 1);
    round_trip_expect("pitches");
    EXPECT_IN("t", HEADING "cuemu_set_options(\"seed=5\")\n");
}

Test(record, pinned_registered_and_managed_memory)
{
    round_trip_expect("shared_memory");
    cr_expect_eq(occurrences("t", "cudaStreamSynchronize(stream1) == cudaSuccess\nhost_hash("), 3);
    /* The hashes depend on what the host wrote. */
    cr_expect_eq(SHELL("grep -v host_write \"$1\" >cut; \"$0\" replay cut", "t"), 1);
    EXPECT_IN("out", "6 differences");
}

Test(record, managed_variables_and_texture_references)
{
    round_trip_expect("symbols");
    cr_expect_eq(occurrences("t", ".version"), 1);
    cr_expect_eq(occurrences("t", "host_hash("), 4);
}

Test(record, each_thread_keeps_its_own_last_error)
{
    round_trip_expect("threads");
    cr_expect_eq(occurrences("t", "thread_end(2)"), 300);
}

Test(record, a_stand_in_travels_as_its_accesses)
{
    round_trip_expect("stand_in");
    EXPECT_IN("t", "stand_in_access(stand_in1, mapped1 + 2 * pitch1, 8, CUEMU_WRITE)");
}

Test(record, data_is_stored_once_and_names_are_reused)
{
    round_trip_expect("repeats");
    cr_expect_eq(occurrences("t", "\ndata "), 1);
    cr_expect_eq(occurrences("t", "memory1025"), 0);
}

Test(record, an_object_is_named_after_its_interface)
{
    file_write("made", HEADING DEVICE_9
               "IDirect3DDevice9_CreateIndexBuffer(device, 4, 0, D3DFMT_INDEX16, 0, _, NULL)\n");
    cr_assert_eq(SHELL("\"$0\" record -o t -- \"$0\" replay \"$1\"", "made"), 0);
    EXPECT_IN("t", "&index_buffer1");
}

Test(record, a_killed_program_leaves_its_calls)
{
    for (const char *const *path = (const char *const[]){"t", "t.gz", NULL}; *path; path++) {
        cr_expect_eq(subject_record("killed", *path), 128 + 9);
        cr_expect_eq(RUN(COMMAND_PATH, "replay", *path), 0, "%s", file_read("err"));
        EXPECT_IN("out", "6 calls, 0 differences");
    }
    cr_expect_eq(SHELL("test \"$(head -c 2 \"$1\" | od -An -tx1)\" = ' 1f 8b'", "t.gz"), 0);
}

Test(record, the_access_that_crashes_is_in_the_trace)
{
    cr_expect_neq(subject_record("device_pointer_read", "t"), 0);
    cr_expect_eq(cuemu_run("replay t"), 66);
    EXPECT_IN("err", "host-access-to-device-memory: the CPU accessed byte 4 of");
}

Test(record, the_call_that_halts_the_program_is_in_the_trace)
{
    setenv("CUEMU_OPTIONS", "halt_on_error=1", 1);
    cr_expect_eq(subject_record("double_free", "t"), 66);
    unsetenv("CUEMU_OPTIONS");
    EXPECT_IN("t", "\ncudaFree(memory1) reports stale-handle\n");
    cr_expect_eq(cuemu_run("replay t"), 66);
}

Test(record, a_forked_child_leaves_the_file_alone)
{
    round_trip_expect("forks");
    cr_expect_eq(occurrences("t", "cudaSetDevice"), 0);
    cr_expect_eq(occurrences("t", "cuemu_check_leaks"), 1);
}

Test(record, a_forked_child_can_start_a_trace_of_its_own)
{
    cr_assert_eq(subject_record("child_records", "t"), 0, "%s", file_read("err"));
    cr_expect_eq(cuemu_run("replay child"), 0, "%s", file_read("err"));
    cr_expect_eq(occurrences("child", "\ndata "), 1);
}

Test(record, a_replay_misses_the_finding_of_a_call_that_was_left_out)
{
    cr_expect_eq(subject_record("forged_object", "t"), 66);
    EXPECT_IN("t", "# This cannot be replayed: ID3D10Device_AddRef(0x");
    cr_expect_eq(cuemu_run("replay t"), 1);
    EXPECT_IN("out", "the finding differs\n    expected: use-after-release");
    EXPECT_IN("out", " calls (and 1 that could not be recorded), 1 difference");
}

Test(record, a_file_is_replaced_only_when_asked)
{
    file_write("t", "precious");
    cr_expect_eq(RUN(COMMAND_PATH, "record", "-o", "t", "--", SUBJECT, "forks"), 2);
    EXPECT_IN("err", "t exists; add --force");
    setenv("CUEMU_OPTIONS", "record=t", 1);
    cr_expect_eq(RUN(SUBJECT, "forks"), 2);
    EXPECT_IN("err", "record_overwrite=1");
    cr_expect_str_eq(file_read("t"), "precious");
    setenv("CUEMU_OPTIONS", "record=t:record_overwrite=1", 1);
    cr_expect_eq(RUN(SUBJECT, "forks"), 0);
    EXPECT_IN("t", HEADING);
}

Test(record, trouble_is_named)
{
    cr_expect_eq(RUN(COMMAND_PATH, "record", "-o", "t", "--", "true"), 2);
    EXPECT_IN("err", "made no call through cuemu");
    cr_expect_eq(subject_record("forks", "no/such/t"), 2);
    EXPECT_IN("err", "cannot write no/such/t: No such file");
    cr_expect_eq(cuemu_run("record -o t"), 2);
    cr_expect_eq(cuemu_run("record true"), 2);
}
