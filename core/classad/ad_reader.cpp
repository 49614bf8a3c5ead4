#include "core/classad/ad_reader.h"

#include "core/base/input_stream.h"
#include "core/classad/readers/syntax.h"
#include "core/classad/unparse.h"

#include <algorithm>

namespace quotalab::classad {
namespace {

constexpr std::size_t maxPieceBytes = 4 << 20;
constexpr qint64 blockBytes = 256 << 10;

std::string_view withoutByteOrderMark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::unique_ptr<Syntax> syntaxFor(std::string_view head, AdBuilder& ads, const LiteralFilter& wanted) {
    if (head.find('\0') != std::string_view::npos) {
        throw BadAds{
            "This is not UTF-8 text. If it is UTF-16, or compressed with anything but gzip, save it as plain UTF-8."};
    }
    if (head.find('\n') == std::string_view::npos && trimmed(head).find('\r') != std::string_view::npos) {
        throw BadAds{"Its lines end in a bare carriage return. Save it with Unix or Windows line ends."};
    }
    switch (adFormatOf(head)) {
    case AdFormat::Bracketed:
        return bracketedSyntax(ads);
    case AdFormat::Json:
        return jsonSyntax(ads);
    case AdFormat::Xml:
        return xmlSyntax(ads);
    case AdFormat::Table:
        return tableSyntax(ads);
    case AdFormat::Long:
        break;
    }
    return longSyntax(ads, wanted);
}

Problems streamAds(const InputFile& file, AdBuilder& ads, const Progress& progress, const LiteralFilter& wanted) {
    InputStream stream(file);
    std::unique_ptr<Syntax> syntax;
    std::string pending;
    while (true) {
        const std::size_t kept = pending.size();
        pending.resize(kept + blockBytes);
        const qint64 count = stream.read(&pending[kept], blockBytes);
        if (stream.hasFailed()) {
            return stream.problems();
        }
        pending.resize(kept + static_cast<std::size_t>(count));
        std::string_view rest = pending;
        if (!syntax) {
            rest = withoutByteOrderMark(rest);
            syntax = syntaxFor(rest, ads, wanted);
        }
        if (count == 0) {
            syntax->finish(rest);
            return ads.warnings();
        }
        syntax->consume(rest);
        if (rest.size() > maxPieceBytes) {
            throw BadAds{"The line or attribute is longer than 4 MiB."};
        }
        pending.erase(0, pending.size() - rest.size());
        if (progress && !progress(stream.offset(), std::max(stream.offset(), file.size()))) {
            return {};
        }
    }
}

std::string longLine(const Attribute& attribute) {
    return attribute.name.spelling() + " = " + unparse(attribute.expression.root(), Spelling::Long) + "\n";
}

} // namespace

AdFormat adFormatOf(std::string_view head) {
    head = trimmed(withoutByteOrderMark(head));
    while (!head.empty() && isNoise(firstLineOf(head))) {
        head = trimmed(head.substr(firstLineOf(head).size()));
    }
    if (head.starts_with('<')) {
        return AdFormat::Xml;
    }
    if (head.starts_with('[') || head.starts_with('{')) {
        // Each form lists ads in the brackets that the other puts around one ad.
        const std::string_view next = trimmed(head.substr(1));
        const bool json = head.front() == '[' ? next.empty() || next.starts_with('{') || next.starts_with(']')
                                              : next.starts_with('"');
        return json ? AdFormat::Json : AdFormat::Bracketed;
    }
    return isTableHeading(firstLineOf(head)) ? AdFormat::Table : AdFormat::Long;
}

Problems readAds(const InputFile& file, const AdSink& sink, const Progress& progress, const LiteralFilter& wanted) {
    AdBuilder ads(file.path(), sink);
    try {
        return streamAds(file, ads, progress, wanted);
    } catch (const BadAds& bad) {
        return file.damageOr({{Severity::Error, bad.code, {file.path(), ads.line()}, bad.message}});
    }
}

std::string longText(const Ad& ad) {
    std::vector<Ad::Entry> entries = ad.entries();
    std::sort(entries.begin(), entries.end(), [](const Ad::Entry& left, const Ad::Entry& right) {
        return compareIgnoringCase(left->name.spelling(), right->name.spelling()) < 0;
    });
    std::string text;
    for (const Ad::Entry& entry : entries) {
        text += longLine(*entry);
    }
    return text + "\n";
}

std::size_t longSize(const Attribute& attribute) {
    return longLine(attribute).size();
}

} // namespace quotalab::classad
