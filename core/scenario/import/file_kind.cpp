#include "core/scenario/import/file_kind.h"

#include "core/base/files.h"

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>
#include <QTextStream>

#include <array>

namespace quotalab {
namespace {

struct Sign {
    const char* pattern;
    std::optional<FileKind> kind;
    const char* refusal = "";
};

/// The first that matches decides.
constexpr std::array signs{
    Sign{R"(\A\s*\z)", FileKind::Empty},
    Sign{R"(\x00)", {}, "This is not plain text. If it is compressed, unpack it first."},
    Sign{R"(\A\s*\{[\s\S]*"quotalab-scenario")", {}, "This is a scenario already. Open or simulate it instead."},
    Sign{R"(\A\s*(\[\s*[{\w\]]|\{\s*["\[]|<\?xml|<classads>))",
         {},
         "Ads as JSON, XML or new ClassAds cannot be read. Run \"condor_status -long\" or \"condor_q -allusers -long\" "
         "instead."},
    // Before the ads, because a config's multi-line values can hold attributes.
    Sign{R"(^\h*(GROUP_NAMES\h*=|[\w.]+\h*@=))", FileKind::Config},
    Sign{R"(^\h*(MyType\h*=\h*"\w+"|Activity\h*=\h*"\w+"|(ClusterId|JobStatus)\h*=\h*\d+)\s*$)", FileKind::LongAds},
    Sign{R"(^((NumSubmittors|IsAccountingGroup\d*) = |10[13] Customer\.|Last Priority Update:|Group\h+Computed\h))",
         {},
         "This is the accountant's state, which cannot be imported. Give priorities in the scenario's \"submitters\"."},
    Sign{R"(^\h*(Name|Machine)\h+\w[^=\n]*\b(State|Cpus|Activity)\b[^=\n]*$)",
         {},
         "This is a table from condor_status, which lacks what a simulation needs. Run \"condor_status -long\" "
         "instead."},
    Sign{R"(^(\h*(OWNER\h+BATCH_NAME|ID\h+OWNER)\h|Total for (query|all users): ))",
         {},
         "This is a table from condor_q, which lacks what a simulation needs. Run \"condor_q -allusers -long\" "
         "instead."},
    Sign{R"(\A\s*-- (Schedd|Submitter):.*\s*\z)", FileKind::Empty},
    Sign{R"(^\h*([\w.$()]+\h*(@?=|:)|(use|include)\b.*:|GROUP_|#))", FileKind::Config},
    Sign{"", {}, R"(This is neither an HTCondor config nor the output of "condor_status -long" or "condor_q -long".)"},
};

Outcome<FileKind> refused(const std::string& path, const std::string& message) {
    return {{}, {{Severity::Error, "unknown-file-kind", {path}, message}}};
}

} // namespace

Outcome<FileKind> kindOfFile(const std::string& path) {
    constexpr qint64 headCharacters = 1 << 16;
    QFile file(QString::fromStdString(path));
    const QFileInfo info(file);
    if (info.isDir()) {
        return {FileKind::Config};
    }
    if (info.exists() && !info.isFile()) {
        return refused(path,
                       "This is a pipe or a device, and an import reads its files twice. Save it to a file first.");
    }
    if (!file.open(QIODevice::ReadOnly)) {
        return {{}, readFile(path, 0).problems};
    }
    const QString head = QTextStream(&file).read(headCharacters);
    const Sign& sign = *std::ranges::find_if(signs, [&](const Sign& candidate) {
        return QRegularExpression(QLatin1String(candidate.pattern),
                                  QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption)
            .match(head)
            .hasMatch();
    });
    return sign.kind ? Outcome<FileKind>{sign.kind} : refused(path, sign.refusal);
}

} // namespace quotalab
