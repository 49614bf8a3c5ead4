// This is bin/NAME in the archives. It starts lib/quotalab/NAME with the loader and the libraries that are bundled
// there. It is linked statically, so that it needs nothing of the host. It sets no environment variable, because
// HTCondor's tools and the user's browser would inherit it.

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <span>
#include <sys/auxv.h>
#include <system_error>
#include <unistd.h>
#include <vector>

int main(int argc, char** argv) {
    constexpr int cannotRun = 127; // as in a shell
    try {
        // The kernel gives the path that was executed, so this works without /proc.
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        const auto self = std::filesystem::canonical(reinterpret_cast<const char*>(getauxval(AT_EXECFN)));
        const auto bundle = self.parent_path().parent_path() / "lib/quotalab";
        const auto program = bundle / self.filename();
        // A process is named after its loader, so each program has a copy under its own name.
        const auto loader = bundle / "loader" / self.filename();

        // $ORIGIN is the program's folder. Spelt out, that path would be split at any colon in it.
        std::vector<const char*> words{loader.c_str(), "--inhibit-cache", "--library-path", "$ORIGIN",
                                       "--argv0",      argv[0],           program.c_str()};
        const std::span arguments(argv + 1, argv + argc + 1); // with the null that ends them
        words.insert(words.end(), arguments.begin(), arguments.end());
        execv(loader.c_str(), const_cast<char* const*>(words.data()));
        throw std::system_error(errno, std::generic_category(), "Cannot run " + loader.string());
    } catch (const std::system_error& error) {
        std::fprintf(stderr, "%s: error: %s. Keep the archive's bin and lib folders together.\n", argv[0],
                     error.what());
        return cannotRun;
    }
}
