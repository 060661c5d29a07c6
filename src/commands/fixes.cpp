#include "commands/fixes.h"

#include <fmt/ranges.h>

#include <map>

#include "base/error.h"
#include "source/cell_places.h"
#include "source/stored_fix.h"

namespace mlassay {
namespace {

/// The fixes that one file gets.
class FileChange {
public:
    FileChange(std::string name, Source source) : name_(std::move(name)), source_(std::move(source)) {}

    [[nodiscard]] const std::string& name() const { return name_; }

    /// Takes all of a fix or none of it. Throws `Error` with the reason for none.
    void add(const std::string& id, const Json& stored_fix) {
        if (!is_fix_current(stored_fix, source_))
            throw Error("the file has changed since the fix was made, so run `mlassay test` again");
        Lines added;
        for (Edit& edit : read_fix(stored_fix).edits) {
            if (!source_.can_spell(edit))
                throw Error(
                    "the file is not in UTF-8 and the fix has new characters beyond ASCII, so make the change by hand");
            edit.place.file = name_;
            added.try_emplace(edit.place.line, LineChange{id, {}}).first->second.edits.push_back(edit);
        }
        for (const auto& [number, change] : added) {
            const auto other = lines_.find(number);
            if (other != lines_.end() && other->second.edits != change.edits)
                throw Error("{} changes the same line, so run `mlassay test` again afterwards", other->second.id);
        }
        lines_.merge(added);
    }

    /// The diff, or what was changed. Throws `Error`.
    [[nodiscard]] std::string deliver(const fs::path& root, bool apply) const {
        std::vector<Edit> edits;
        std::string applied;
        for (const auto& [number, change] : lines_) {
            edits.insert(edits.end(), change.edits.begin(), change.edits.end());
            applied += fmt::format("Applied {} to {}:{}.\n", change.id, name_, number);
        }
        CellPlaces(root).put_in_cells(applied);
        if (!apply) return source_.diff(edits);
        if (!edits.empty()) source_.edited(edits).write(root / name_);
        return applied;
    }

private:
    struct LineChange {
        std::string id;  // of its finding
        std::vector<Edit> edits;
    };
    using Lines = std::map<int, LineChange>;

    std::string name_;
    Source source_;
    Lines lines_;
};

}  // namespace

FixReport deliver_fixes(const fs::path& root, const std::vector<StoredFinding>& findings, bool apply) {
    FixReport report;
    std::vector<FileChange> changes;
    for (const StoredFinding& finding : findings) {
        const Json& fix = member(finding.settings, "fix");
        const std::string file = text_member(fix, "file");
        // Links may give one file several names.
        std::error_code gone;
        const auto known = std::ranges::find_if(
            changes, [&](const FileChange& one) { return fs::equivalent(root / one.name(), root / file, gone); });
        try {
            (known != changes.end() ? *known : changes.emplace_back(file, Source::read(root / file)))
                .add(finding.id, fix);
        } catch (const Error& reason) {
            report.refusals.push_back(fmt::format("{} is not applied to {}: {}", finding.id, file, reason.what()));
        }
    }
    for (const FileChange& change : changes) {
        try {
            report.text += change.deliver(root, apply);
        } catch (const Error& error) {
            report.refusals.push_back(fmt::format("no fix is applied to {}: {}", change.name(), error.what()));
        }
    }
    report.has_failed = !report.refusals.empty();
    return report;
}

}  // namespace mlassay
