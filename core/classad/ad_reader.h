#pragma once

#include "core/base/input_file.h"
#include "core/base/progress.h"
#include "core/classad/ad.h"

#include <functional>

namespace quotalab::classad {

/// The forms in which HTCondor's tools print ads.
enum class AdFormat {
    Long,      ///< -long
    Bracketed, ///< -long:new
    Json,      ///< -json and -jsonl
    Xml,       ///< -xml
    Table,     ///< -af:h
};

/// Tells by the start of a file. Whatever is none of the others is Long.
AdFormat adFormatOf(std::string_view head);

/// Receives each ad with the line that it starts on.
using AdSink = std::function<void(Ad&& ad, int line)>;

/// For a quick look through a file: a plain number, boolean, string or list may be left out unless this is true of its
/// name. Faults in what is left out go unseen.
using LiteralFilter = std::function<bool(std::string_view name)>;

/// Streams the ads of a file in any of the forms. Progress is in bytes, out of the file's size().
/// After an error or a cancellation the ads already delivered are not the whole file.
Problems readAds(const InputFile& file, const AdSink& sink, const Progress& progress = {},
                 const LiteralFilter& wanted = {});

/// An ad as `-long` prints it: an attribute a line, by name, then a blank line. That form cannot hold a line break
/// in a string, which is written as `\n` and reads back as those two characters.
std::string longText(const Ad& ad);

/// The bytes of the attribute's line in that form.
std::size_t longSize(const Attribute& attribute);

} // namespace quotalab::classad
