#include "core/classad/long_reader.h"

#include "core/classad/lexer.h"
#include "core/classad/unparse.h"

#include <QFile>

#include <algorithm>
#include <utility>

namespace quotalab::classad {
namespace {

constexpr std::size_t maxLineBytes = 4 << 20;
constexpr qint64 blockBytes = 256 << 10;

/// Recent lines with what they parsed to. A line has two places, and the one less recently used gives way.
class LineCache {
public:
    /// The line's attribute, for the caller to fill in if it is null.
    Ad::Entry& operator[](std::string_view line) {
        const std::size_t hash = std::hash<std::string_view>()(line);
        Place& first = m_places[hash % (placeCount / 2) * 2];
        Place& second = *(&first + 1);
        if (first.hash == hash && first.line == line) {
            first.lastUse = ++m_uses;
            return first.attribute;
        }
        if (second.hash == hash && second.line == line) {
            second.lastUse = ++m_uses;
            return second.attribute;
        }
        return replace(first.lastUse <= second.lastUse ? first : second, hash, line);
    }

private:
    struct Place {
        std::size_t hash = 0;
        std::uint64_t lastUse = 0;
        std::string line;
        Ad::Entry attribute;
    };

    static constexpr std::size_t placeCount = 1 << 14;
    static constexpr std::size_t maxBytes = 16 << 20;

    Ad::Entry& replace(Place& place, std::size_t hash, std::string_view line) {
        if (m_bytes > maxBytes) {
            for (Place& other : m_places) {
                std::exchange(other, {});
            }
            m_bytes = 0;
        }
        const std::size_t before = place.line.capacity();
        place.line = line;
        m_bytes += place.line.capacity() - before;
        place.hash = hash;
        place.lastUse = ++m_uses;
        place.attribute.reset();
        return place.attribute;
    }

    std::vector<Place> m_places = std::vector<Place>(placeCount);
    std::uint64_t m_uses = 0;
    std::size_t m_bytes = 0;
};

/// The name in `Name = expression`, or nothing if the line is not of that form.
std::string_view attributeNameIn(std::string_view line) {
    const std::size_t equals = line.find('=');
    const std::string_view name = trimmed(line.substr(0, equals));
    return equals != std::string_view::npos && isIdentifier(name) ? name : std::string_view();
}

/// Whether the line is a shell's prompt and the command that printed the ads.
bool isPastedCommand(std::string_view line) {
    return line.find("condor_") != std::string_view::npos || line.starts_with("$ ") || line.find("$ ") < line.find('=');
}

std::string whyNotAnAttribute(std::string_view line) {
    if (line.find('\0') != std::string_view::npos) {
        return "This is not UTF-8 text. If it is UTF-16 or compressed, save it as plain UTF-8.";
    }
    if (line.starts_with('[') || line.starts_with('{') || line.starts_with('<')) {
        return "This looks like JSON, XML or bracketed ClassAds. Print the ads with -long alone.";
    }
    return "Expected 'Name = value', as condor_status -long and condor_q -long print.";
}

/// Gathers lines into ads.
class AdAssembler {
public:
    AdAssembler(const std::string& path, const AdSink& sink) : m_path(path), m_sink(sink) {}

    Problems& problems() { return m_problems; }

    /// False after an error.
    bool addLine(std::string_view line) {
        if (++m_line == 1 && line.starts_with("\xEF\xBB\xBF")) {
            line.remove_prefix(3);
        }
        line = trimmed(line);
        if (line.empty() || line.starts_with("--") || line.starts_with("***")) {
            endAd();
            return true;
        }
        if (line.front() == '#') {
            return true;
        }
        Ad::Entry& attribute = m_cache[line];
        if (!attribute && !parseLine(line, attribute)) {
            return m_problems.empty();
        }
        if (m_attributes.empty()) {
            m_firstLine = m_line;
        }
        m_attributes.push_back(attribute);
        return true;
    }

    /// `rest` is what follows the last line break.
    void finish(std::string_view rest) {
        // The prompt that came back after the output.
        const std::string_view last = trimmed(rest);
        const bool prompt = m_attributes.empty() && last.ends_with('$') && attributeNameIn(last).empty();
        if (!prompt && !addLine(rest)) {
            m_problems.back().message += m_line > 1 ? " The file ends here, so it may have been cut short." : "";
            return;
        }
        // HTCondor ends every ad with a blank line. A lone ad without one is more likely typed than cut.
        if (!m_attributes.empty() && m_deliveredAny && !last.empty()) {
            m_problems.push_back({Severity::Warning,
                                  "ads-cut-short",
                                  {m_path, m_line},
                                  "The file ends without a line break, so its last ad may have been cut short."});
        }
        endAd();
    }

    void refuseLongLine() {
        ++m_line;
        fail("The line is longer than 4 MiB.");
    }

private:
    bool parseLine(std::string_view line, Ad::Entry& attribute) {
        const std::string_view name = attributeNameIn(line);
        if (name.empty()) {
            if (!m_attributes.empty() || !isPastedCommand(line)) {
                fail(whyNotAnAttribute(line));
            }
            return false;
        }
        Parsed parsed = parse(trimmed(line.substr(line.find('=') + 1)), Escapes::QuoteOnly);
        if (!parsed.expression) {
            fail("The value of " + std::string(name) + " is not a ClassAd expression: " + parsed.error + ".");
            return false;
        }
        attribute = std::make_shared<const Attribute>(Attribute{Name(name), std::move(*parsed.expression)});
        return true;
    }

    void endAd() {
        if (m_attributes.empty()) {
            return;
        }
        const std::size_t size = m_attributes.size();
        m_sink(Ad(std::exchange(m_attributes, {})), m_firstLine);
        m_attributes.reserve(size);
        m_deliveredAny = true;
    }

    void fail(std::string message) {
        m_problems.push_back({Severity::Error, "ad-syntax", {m_path, m_line}, std::move(message)});
    }

    const std::string& m_path;
    const AdSink& m_sink;
    LineCache m_cache;
    std::vector<Ad::Entry> m_attributes;
    Problems m_problems;
    int m_line = 0;
    int m_firstLine = 0;
    bool m_deliveredAny = false;
};

Problems unreadableAds(const std::string& path, const QFile& file) {
    return {{Severity::Error, "unreadable-file", {path}, "Cannot read it: " + file.errorString().toStdString() + "."}};
}

} // namespace

Problems readLongAds(const std::string& path, const AdSink& sink, const Progress& progress) {
    QFile file(QString::fromStdString(path));
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
        return unreadableAds(path, file);
    }
    AdAssembler assembler(path, sink);
    std::vector<char> block(blockBytes);
    std::string pending;
    std::int64_t done = 0;
    while (const qint64 count = file.read(block.data(), blockBytes)) {
        if (count < 0) {
            return unreadableAds(path, file);
        }
        pending.append(block.data(), static_cast<std::size_t>(count));
        std::string_view rest = pending;
        for (std::size_t end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
            if (!assembler.addLine(rest.substr(0, end))) {
                return assembler.problems();
            }
            rest.remove_prefix(end + 1);
        }
        if (rest.size() > maxLineBytes) {
            assembler.refuseLongLine();
            return assembler.problems();
        }
        pending.erase(0, pending.size() - rest.size());
        done += count;
        if (progress && !progress(done, std::max<std::int64_t>(done, file.size()))) {
            return {};
        }
    }
    assembler.finish(pending);
    return assembler.problems();
}

std::string longText(const Ad& ad) {
    std::vector<Ad::Entry> entries = ad.entries();
    std::sort(entries.begin(), entries.end(), [](const Ad::Entry& left, const Ad::Entry& right) {
        return compareIgnoringCase(left->name.spelling(), right->name.spelling()) < 0;
    });
    std::string text;
    for (const Ad::Entry& entry : entries) {
        text += entry->name.spelling() + " = " + unparse(entry->expression.root(), Spelling::Long) + "\n";
    }
    return text + "\n";
}

} // namespace quotalab::classad
