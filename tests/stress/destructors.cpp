// Paints and tidies up in every sort of destructor and exit handler. A leak would fail the run, so
// the check at exit has to come after them all.
#include "check.h"
#include "painter.h"

#include <thread>

namespace
{

class Owner
{
public:
    Owner() noexcept
    {
        painter_open(&state);
        paint();
    }
    Owner(const Owner &) = delete;
    Owner &operator=(const Owner &) = delete;
    ~Owner()
    {
        paint();
        painter_close(&state);
    }
    void paint()
    {
        CHECK(!painter_paint(&state));
    }

private:
    painter state{};
};

Owner before_main;
thread_local Owner of_a_thread;
Owner *for_a_handler, *for_the_loader;

__attribute__((destructor)) void unload()
{
    delete for_the_loader;
}

} // namespace

int main()
{
    static Owner in_a_function;

    CHECK(cuemu_set_options("warnings_as_errors=1"));
    for_a_handler = new Owner;
    for_the_loader = new Owner;
    CHECK(std::atexit([] { delete for_a_handler; }) == 0);

    std::thread other([] { of_a_thread.paint(); });
    of_a_thread.paint();
    before_main.paint();
    in_a_function.paint();
    other.join();
}
