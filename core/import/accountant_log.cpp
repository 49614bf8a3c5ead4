#include "core/import/accountant_log.h"

#include "core/base/input_stream.h"
#include "core/base/stray_characters.h"
#include "core/classad/readers/syntax.h"

#include <QTextStream>

#include <algorithm>
#include <array>

namespace quotalab {
namespace {

/// Applies the log's lines, which are "operation key attribute value" as far as the operation needs.
class LogReplay {
public:
    /// Applies one line. Returns false if it is not a line of such a log.
    bool addLine(std::string_view line, int number) {
        const std::vector<std::string_view> words = splitAtAny(line, " \t");
        const std::string_view operation = words.front();
        if (operation == "105") {
            m_pending.clear();
            m_openedAt = number;
            return true;
        }
        if (operation == "106") {
            m_openedAt = 0;
        } else if (operation != "107" && !addChange(line, words)) {
            return false;
        }
        if (m_openedAt == 0) {
            commit();
        }
        return true;
    }

    /// The line on which a transaction that is still open began, or 0.
    int openedAt() const { return m_openedAt; }

    std::map<std::string, classad::Ad> customers() const {
        std::map<std::string, classad::Ad> ads;
        for (const auto& [name, attributes] : m_customers) {
            classad::Ad& ad = ads[name];
            for (const auto& [attribute, value] : attributes) {
                ad.set(attribute, value);
            }
        }
        return ads;
    }

private:
    enum class Operation { Create, Destroy, Set, Unset };
    struct Change {
        Operation operation = Operation::Create;
        std::string customer;
        std::string attribute{};
        classad::Expression value{};
    };

    bool addChange(std::string_view line, const std::vector<std::string_view>& words) {
        constexpr std::string_view prefix = "Customer.";
        constexpr std::array<std::string_view, 4> codes{"101", "102", "103", "104"};
        constexpr std::array<std::size_t, 4> fewestWords{2, 2, 4, 3};
        const auto index = static_cast<std::size_t>(std::ranges::find(codes, words.front()) - codes.begin());
        if (index == codes.size() || words.size() < fewestWords[index]) {
            return false;
        }
        if (!words[1].starts_with(prefix)) {
            return true;
        }
        Change change{static_cast<Operation>(index), std::string(words[1].substr(prefix.size()))};
        change.attribute = words.size() > 2 ? words[2] : "";
        if (change.operation == Operation::Set) {
            const auto value = classad::parse(line.substr(static_cast<std::size_t>(words[3].data() - line.data())));
            if (!value.expression) {
                return false;
            }
            change.value = *value.expression;
        }
        m_pending.push_back(std::move(change));
        return true;
    }

    void commit() {
        for (const Change& change : m_pending) {
            auto& attributes = m_customers[change.customer];
            if (change.operation == Operation::Destroy) {
                m_customers.erase(change.customer);
            } else if (change.operation == Operation::Set) {
                attributes[change.attribute] = change.value;
            } else if (change.operation == Operation::Unset) {
                attributes.erase(change.attribute);
            }
        }
        m_pending.clear();
    }

    std::map<std::string, std::map<std::string, classad::Expression>> m_customers;
    std::vector<Change> m_pending;
    int m_openedAt = 0;
};

} // namespace

Outcome<std::map<std::string, classad::Ad>> readAccountantLog(const InputFile& file) {
    constexpr qint64 longestLine = 1 << 20;
    InputStream bytes(file);
    QTextStream stream(&bytes);
    LogReplay replay;
    QString text;
    for (int number = 1; stream.readLineInto(&text, longestLine); ++number) {
        const std::string line = text.trimmed().toStdString();
        // The negotiator may have been writing the last line when the file was copied.
        if (!line.empty() && !replay.addLine(line, number) && !classad::isNoise(line) &&
            (replay.openedAt() <= 0 || stream.readLineInto(nullptr, longestLine))) {
            return {{},
                    file.damageOr(
                        {{Severity::Error,
                          "accountant-log-syntax",
                          {file.path(), number},
                          "This is not a line of an accountant's log, such as '103 Customer.<name> Priority 0.5'." +
                              strayCharacterNote(line)}})};
        }
    }
    if (bytes.hasFailed()) {
        return {{}, bytes.problems()};
    }
    Problems problems;
    if (replay.openedAt() > 0) {
        problems.push_back({Severity::Warning,
                            "uncommitted-transaction",
                            {file.path(), replay.openedAt()},
                            "The transaction that starts here was never committed, so it is left out."});
    }
    return {replay.customers(), problems};
}

} // namespace quotalab
