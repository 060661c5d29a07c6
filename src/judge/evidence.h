#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "judge/kinds/table.h"
#include "model/finding.h"
#include "model/signature.h"
#include "scan/index.h"
#include "scan/word_index.h"
#include "source/source_cache.h"

namespace mlassay {

/// All that is known when a case is judged.
struct Evidence {
    const Index& index;
    SourceCache& source;
    const Target& target;
    const Signature& signature;
    const std::set<std::string>& client_packages;  // whose objects hold the services' answers
    const Trace& trace;
    bool was_answered = false;  // by a service
    std::size_t memory_megabytes = 0;
    std::function<const WordIndex&()> words;  // of the whole project, which are read only when they are needed

    /// The deepest frame in the project, or the target's own line where there is none.
    [[nodiscard]] Frame deepest_frame() const;
    [[nodiscard]] std::string source_line(const Place& place) const;
    [[nodiscard]] const Function* function_of(const Place& place) const;
    /// The qualified name of the function around a place.
    [[nodiscard]] std::string function_at(const Frame& frame) const;
    [[nodiscard]] bool raised(std::string_view class_name) const;
};

/// How exactly a finding's id pins its place. Neither way uses line numbers, so an id survives edits elsewhere.
enum class Pin : std::uint8_t { line, function };

/// Fills in what every kind of finding has. Failures that agree in kind, place and `cause` are one bug.
Finding start_finding(const Evidence& evidence, const FindingKind& kind, const Frame& frame, std::string_view cause,
                      Pin pin);

/// "ValueError: its first line".
std::string summary_of(const Exception& exception);

}  // namespace mlassay
