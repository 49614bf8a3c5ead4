#include "core/benchmark/machine.h"

#include "core/base/text.h"

#include <QSysInfo>
#include <QThread>

#include <cstdlib>
#include <fstream>

namespace quotalab {
namespace {

std::string kernelField(const std::string& path, const std::string& label) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(label)) {
            return std::string(trimmed(std::string_view(line).substr(line.find(':') + 1)));
        }
    }
    return {};
}

} // namespace

std::int64_t kernelBytes(const std::string& path, const std::string& label) {
    return std::atoll(kernelField(path, label).c_str()) * 1024;
}

Machine thisMachine() {
    const std::string model = kernelField("/proc/cpuinfo", "model name");
    return {model.empty() ? QSysInfo::currentCpuArchitecture().toStdString() : model, QThread::idealThreadCount(),
            kernelBytes("/proc/meminfo", "MemTotal"), QSysInfo::prettyProductName().toStdString(),
            std::string(QUOTALAB_BUILD ", Qt ") + qVersion()};
}

} // namespace quotalab
