// The window's archive adds this library to the window. Before main(), it points Qt at the bundled plugins and
// Fontconfig at the bundled fonts. Environment variables could do the same, but every child process would inherit them.

#include <QCoreApplication>
#include <QFile>

#include <dlfcn.h>
#include <filesystem>
#include <fontconfig/fontconfig.h>

namespace {

[[gnu::constructor]] void useBundledResources() {
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&useBundledResources), &library);
    const auto bundle = std::filesystem::path(library.dli_fname).parent_path();

    QCoreApplication::setLibraryPaths({QFile::decodeName((bundle / "plugins").c_str())});

    FcConfig* fonts = FcConfigCreate();
    FcConfigParseAndLoad(fonts, reinterpret_cast<const FcChar8*>((bundle / "fonts.conf").c_str()), FcTrue);
    FcConfigSetCurrent(fonts);
    FcConfigDestroy(fonts);
}

} // namespace
