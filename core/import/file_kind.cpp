#include "core/import/file_kind.h"

#include "core/base/files.h"
#include "core/classad/ad_reader.h"

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>
#include <QTextStream>

#include <array>
#include <span>

namespace quotalab {
namespace {

struct Sign {
    const char* pattern;
    std::optional<FileKind> kind;
    const char* refusal = "";
};

/// These signs are tried before the forms of ads, and the first that matches decides.
constexpr std::array firstSigns{
    Sign{R"(\A\s*\z)", FileKind::Empty},
    Sign{R"(\x00)", {}, "This is not plain text. If it is compressed, unpack it first."},
    Sign{R"(\A[^\r\n]*\r[^\r\n]+\r[^\n])",
         {},
         "Its lines end in a bare carriage return. Save it with Unix or Windows line ends."},
    Sign{R"(\A\s*\{[\s\S]*"quotalab-scenario")", {}, "This is a scenario already. Open or simulate it instead."},
    // A config is recognised before ads are, because its multi-line values can hold attributes.
    Sign{R"(^\h*(GROUP_NAMES\h*=|[\w.]+\h*@=))", FileKind::Config},
    Sign{R"(^(10[13] (Customer|Accountant)\.|107 \d+ CreationTimestamp))", FileKind::AccountantLog},
    Sign{R"(^(Last Priority Update:|Group\h+(Computed|Effective)\h))",
         {},
         "This is a table from condor_userprio, whose figures are rounded. Run \"condor_userprio -allusers -long\" "
         "instead."},
    Sign{R"(^\h*(Name|Machine)\h+\w[^=\n]*\b(LoadAv|ActvtyTime|TotalGb|FreCpu)\b[^=\n]*$)",
         {},
         "This is a table from condor_status, which lacks what a simulation needs. Run \"condor_status -long\" "
         "instead."},
    Sign{R"(^(\h*(OWNER\h+BATCH_NAME|ID\h+OWNER)\h|Total for (query|all users): ))",
         {},
         "This is a table from condor_q, which lacks what a simulation needs. Run \"condor_q -global -allusers -long\" "
         "instead."},
};

/// For text that is -long ads if it is ads at all.
constexpr std::array lastSigns{
    Sign{R"(^\h*(MyType\h*=\h*"\w+"|Activity\h*=\h*"\w+"|(ClusterId|JobStatus|NumSubmittors)\h*=\h*\d+)\s*$)",
         FileKind::Ads},
    Sign{R"(^\h*((AccountingGroup|IsAccountingGroup|AccumulatedUsage|PriorityFactor)\d*|IdleJobs) = )", FileKind::Ads},
    Sign{R"(\A(\s*(-- (Schedd|Submitter):.*|All queues are empty))+\s*\z)", FileKind::Empty},
    Sign{R"(^\h*([\w.$()]+\h*(@?=|:)|(use|include)\b.*:|GROUP_|#))", FileKind::Config},
    Sign{R"(^slot\d\S*@)", {}, "These rows have no headings. Run condor_status with -af:h, or better with -long."},
    Sign{"", {}, R"(This is neither an HTCondor config nor the output of "condor_status -long" or "condor_q -long".)"},
};

const Sign* firstMatch(std::span<const Sign> signs, const QString& head) {
    const auto found = std::ranges::find_if(signs, [&](const Sign& sign) {
        return QRegularExpression(QLatin1String(sign.pattern),
                                  QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption)
            .match(head)
            .hasMatch();
    });
    return found == signs.end() ? nullptr : &*found;
}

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
    const Sign* sign = firstMatch(firstSigns, head);
    if (sign == nullptr) {
        if (const auto format = classad::adFormatOf(head.toStdString()); format != classad::AdFormat::Long) {
            return {format == classad::AdFormat::Table ? FileKind::AdTable : FileKind::Ads};
        }
        sign = firstMatch(lastSigns, head);
    }
    return sign->kind ? Outcome<FileKind>{sign->kind} : refused(path, sign->refusal);
}

} // namespace quotalab
