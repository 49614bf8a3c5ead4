#include "core/import/file_kind.h"

#include "core/base/stray_characters.h"
#include "core/classad/ad_reader.h"
#include "core/config/limits.h"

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
    Sign{R"(\x00)",
         {},
         "It holds NUL bytes, so it is not plain text. If it is an archive, or compressed with anything but gzip, "
         "unpack it first."},
    Sign{R"(\A[^\r\n]*\r[^\r\n]+\r[^\n])",
         {},
         "Its lines end in a bare carriage return. Save it with Unix or Windows line ends."},
    Sign{R"(\A\s*\{[\s\S]*"quotalab-scenario")", {}, "This is a scenario already. Open or simulate it instead."},
    Sign{R"("format"\s*:\s*"quotalab-(promises|lesson|result)\b)",
         {},
         "This is a file of promises, a lesson or a result, none of which can be imported."},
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
    Sign{R"(\A\s*+(?!slot\d).+\Rslot\d\S*@)",
         {},
         "The line above these rows is not their headings, which are names of attributes as -af:h prints them."},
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

Outcome<FileKind> kindOfHead(const InputFile& file) {
    constexpr qint64 headCharacters = 1 << 16;
    const auto [bytes, problems] = file.head();
    if (!bytes) {
        return {{}, problems};
    }
    const QString head = QTextStream(QByteArray::fromStdString(*bytes)).read(headCharacters);
    const Sign* sign = firstMatch(firstSigns, head);
    if (sign == nullptr) {
        if (const auto format = classad::adFormatOf(head.toStdString()); format != classad::AdFormat::Long) {
            return {format == classad::AdFormat::Table ? FileKind::AdTable : FileKind::Ads};
        }
        sign = firstMatch(lastSigns, head);
    }
    if (sign->kind) {
        return {sign->kind};
    }
    const std::string note =
        head.contains(QChar::Null) ? "" : strayCharacterNote(head.section('\n', 0, 0).toStdString());
    return {{}, file.damageOr({{Severity::Error, "unknown-file-kind", {file.path()}, sign->refusal + note}})};
}

} // namespace

Outcome<FileKind> kindOfFile(const InputFile& file, const Progress& progress) {
    if (file.isFolder()) {
        return {FileKind::Config};
    }
    if (!file.receive(InputFile::headBytes, progress)) {
        return {};
    }
    Outcome<FileKind> kind = kindOfHead(file);
    const bool isLimited = kind.value == FileKind::Config || kind.value == FileKind::Empty;
    if (kind.value && !file.receive(isLimited ? std::int64_t{config::maxFileBytes} : INT64_MAX, progress)) {
        return {};
    }
    return kind;
}

} // namespace quotalab
