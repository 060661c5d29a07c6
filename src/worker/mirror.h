#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "base/descriptor.h"
#include "worker/mirror_plan.h"

namespace mlassay {

/// A scratch copy of a folder, in which the program may change whatever it likes.
/// Putting it back costs time only for what was changed.
class Mirror {
public:
    Mirror(const MirrorPlan& plan, fs::path place);

    [[nodiscard]] const fs::path& path() const { return place_; }

    /// A change like any other, which `undo_all` takes back.
    void copy_originals_of_texts();

    /// What has changed so far, at import, must stay for as long as that process lives.
    void keep_changes();
    /// Undoes all but the kept changes. False where there surely were none.
    bool undo_case();
    void undo_all();

private:
    using Names = std::set<std::string>;  // relative paths; the empty one is the mirror itself

    struct Stamp {
        std::uint64_t inode;
        std::int64_t size;
        std::int64_t modified;
        bool operator==(const Stamp&) const = default;
    };

    Names take_suspects();
    void compare(const std::string& folder, Names& changed);
    [[nodiscard]] bool is_intact(const std::string& name) const;
    [[nodiscard]] bool is_reached_directly(const std::string& name) const;
    void keep(const std::string& name);
    void put_back(const Names& names);
    void create(const std::string& name, const MirrorPlan::Entry& entry);
    void watch(const std::string& folder);
    [[nodiscard]] std::optional<Stamp> stamp_of(const std::string& name) const;

    const MirrorPlan& plan_;
    fs::path place_;
    std::map<std::string, Stamp> stamps_;
    Names kept_;
    Descriptor notifier_;                 // closed where changes can't be watched, and must be looked for
    std::map<int, std::string> watched_;  // the folder of each watch
};

}  // namespace mlassay
