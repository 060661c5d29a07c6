#include "scan/code_digests.h"

#include <set>

#include "base/sha256.h"
#include "base/text.h"

namespace mlassay {

CodeDigest CodeDigests::of(const Target& target) {
    const Outline* outline = index_.outline(target.module.file);
    if (outline == nullptr) return {};
    if (std::exchange(last_file_, outline->file) != outline->file)
        last_source_ = Source::read(index_.root() / outline->file);
    std::vector<const Function*> parts = outline->methods_of(before_last_part(target.qualified_name));
    if (!contains(target.qualified_name, ".")) parts = {outline->function(target.qualified_name)};
    std::string text;
    for (const Function* part : parts) {
        if (part == nullptr) continue;
        for (int line = part->lines.first; line <= part->lines.last; ++line) text += last_source_.line(line) + "\n";
    }
    return {text.empty() ? sha256(last_source_.bytes()) : sha256(text), of_imported(*outline)};
}

const std::string& CodeDigests::of_imported(const Outline& file) {
    const auto [known, is_new] = imported_.try_emplace(&file);
    if (!is_new) return known->second;
    std::set<std::string> digests;
    std::set<const Outline*> seen{&file};
    for (std::vector<const Outline*> waiting{&file}; !waiting.empty();) {
        const Outline* next = waiting.back();
        waiting.pop_back();
        std::string& digest = files_[next];
        if (digest.empty()) digest = sha256(load_python(index_.root() / next->file).bytes);
        digests.insert(digest);
        for (const Outline* imported : index_.imports_of(*next)) {
            if (seen.insert(imported).second) waiting.push_back(imported);
        }
    }
    std::string all;
    for (const std::string& digest : digests) all += digest;
    return known->second = sha256(all);
}

}  // namespace mlassay
