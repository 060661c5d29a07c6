#include "source/stored_fix.h"

#include "base/sha256.h"

namespace mlassay {

Json storable_fix(const fs::path& root, const Fix& fix) {
    const std::string& file = fix.edits.at(0).place.file;
    return {{"file", file}, {"sha256", sha256(Source::read(root / file).bytes())}, {"edits", edits_as_json(fix.edits)}};
}

bool is_fix_current(const Json& stored_fix, const Source& source) {
    return member(stored_fix, "sha256") == sha256(source.bytes());
}

}  // namespace mlassay
