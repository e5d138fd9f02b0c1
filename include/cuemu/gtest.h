/* Include this in one file of a GoogleTest program, and a test with an error finding fails. */
#ifndef CUEMU_GTEST_H
#define CUEMU_GTEST_H

#include <cuemu/cuemu.h>
#include <gtest/gtest.h>

namespace cuemu
{

class FindingListener : public testing::EmptyTestEventListener
{
    /* This runs after the fixture is gone, and before the listeners that print the result. */
    void OnTestEnd(const testing::TestInfo &) override
    {
        if (!cuemu_verify())
            ADD_FAILURE() << cuemu_last_reason();
    }
};

static const bool listens =
    (testing::UnitTest::GetInstance()->listeners().Append(new FindingListener), true);

} // namespace cuemu

#endif
