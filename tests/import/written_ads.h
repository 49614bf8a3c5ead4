#pragma once

#include "core/base/files.h"
#include "core/import/import.h"

#include <QTemporaryDir>

namespace quotalab::test {

/// An ad in -long form, from attributes separated by "; ". A later one replaces an earlier one.
inline std::string longAd(const std::string& attributes) {
    return QString::fromStdString(attributes).replace(u"; "_qs, u"\n"_qs).toStdString() + "\n\n";
}

inline std::string slotAd(const std::string& name, const std::string& more = "") {
    return longAd(R"(MyType = "Machine"; Cpus = 1; Memory = 2048; State = "Unclaimed"; Name = ")" + name + "\"; " +
                  more);
}

inline std::string jobAd(int process, const std::string& more = "") {
    return longAd(R"(MyType = "Job"; JobStatus = 1; User = "ann@x"; Owner = "ann"; ClusterId = 1; ProcId = )" +
                  std::to_string(process) + "; " + more);
}

inline const std::string claimedByAnn = R"(State = "Claimed"; Activity = "Busy"; RemoteUser = "ann@x"; )";

/// Imports each text as a file of its own.
inline Outcome<Import> importTexts(const std::vector<std::string>& texts, const Scenario& onto = {}) {
    const QTemporaryDir folder;
    std::vector<std::string> paths;
    for (const std::string& text : texts) {
        paths.push_back(folder.path().toStdString() + "/input" + std::to_string(paths.size()));
        writeFile(paths.back(), text);
    }
    return importFiles(paths, onto);
}

inline Scenario importedFrom(const std::vector<std::string>& texts, const Scenario& onto = {}) {
    return importTexts(texts, onto).value.value().scenario;
}

} // namespace quotalab::test
