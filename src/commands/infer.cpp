#include "commands/infer.h"

#include <fmt/ranges.h>

#include "base/error.h"
#include "base/text.h"
#include "commands/annotated_source.h"
#include "inputs/annotation_text.h"
#include "inputs/network_learning.h"
#include "source/cell_places.h"

namespace mlassay {
namespace {

class AnnotationDrafts {
public:
    explicit AnnotationDrafts(Workspace& workspace) : workspace_(workspace), index_(workspace.index()) {
        for (const Selection& selection : workspace.selections()) as_read_[selection.file] = content_of(selection.file);
    }

    /// Throws `Untestable` or `ImportFailure`.
    void add(const Target& target) {
        Subject subject(workspace_, workspace_.worker(0), target);
        subject.load(Mode::plain);
        const NetworkInputs inputs = learn_inputs(subject);
        if (inputs.first_cases.empty())
            throw Untestable("no inferred input passes, so it is tested on stubs: annotate it");
        if (!can_be_written(inputs))
            throw Untestable("it takes objects that no annotation can spell: write a generator for them");
        const Outline& outline = *index_.outline(target.module.file);
        if (outline.function(target.qualified_name) == nullptr)
            throw Untestable("its code is a base's: annotate it there");
        const Function& function = *outline.function(target.qualified_name);
        if (!inputs.constructor.empty()) {
            const Symbol type{&outline, nullptr, outline.class_named(function.owner)};
            const Function* own = outline.function(function.owner + ".__init__");
            // The class's methods share them, and its call knows the most about them.
            std::vector<std::string>& lines = annotations_[outline.file][own != nullptr ? own->line : type.type->line];
            if (lines.empty() || is_one_of(last_part(function.name), {"forward", "call", "__call__"}))
                lines = annotations_of_constructor(inputs);
        }
        annotations_[outline.file][function.line] = annotations_of_call(inputs);
        as_read_.try_emplace(outline.file, content_of(outline.file));
    }

    void deliver(bool apply, FixReport& report) const {
        std::vector<fs::path> done;
        for (const auto& [file, annotations] : annotations_) {
            const fs::path path = index_.root() / file;
            std::error_code gone;
            // Links may give one file several names.
            if (std::ranges::any_of(done, [&](const fs::path& one) { return fs::equivalent(one, path, gone); }))
                continue;
            done.push_back(path);
            try {
                const Source source = Source::read(path);
                if (source.bytes() != as_read_.at(file))
                    throw Error("it has changed during the run, so run `mlassay infer` again");
                const std::vector<Edit> edits = annotating_edits(*index_.outline(file), source, annotations);
                if (apply) source.edited(edits).write(path);
                report.text +=
                    apply ? fmt::format("Added {} to {}.\n", count_of(edits.size(), "line"), file) : source.diff(edits);
            } catch (const Error& error) {
                report.refusals.push_back(fmt::format("{}: {}", file, error.what()));
                report.has_failed = true;
            }
        }
    }

private:
    [[nodiscard]] std::string content_of(const std::string& file) const {
        return Source::read(index_.root() / file).bytes();
    }

    Workspace& workspace_;
    const Index& index_;
    std::map<std::string, std::string> as_read_;  // learning takes minutes, in which the user may edit a file
    std::map<std::string, Insertions> annotations_;
};

}  // namespace

FixReport infer_annotations(Workspace& workspace, bool apply) {
    FixReport report;
    AnnotationDrafts drafts(workspace);
    for (const Listing& listing : list_targets(workspace.index(), workspace.catalogue(), workspace.selections(), {})) {
        if (!listing.target || !listing.target->is_network()) continue;
        try {
            drafts.add(*listing.target);
        } catch (const Untestable& reason) {
            report.refusals.push_back(listing.target->name + ": " + reason.what());
        } catch (const ImportFailure& reason) {
            report.refusals.push_back(
                fmt::format("{}, in {}: {}", listing.target->name, workspace.python().string(), reason.what()));
        }
    }
    for (CellPlaces cells(workspace.index().root()); std::string& refusal : report.refusals)
        cells.put_in_cells(refusal);
    drafts.deliver(apply, report);
    if (report.text.empty() && report.refusals.empty())
        report.refusals.emplace_back("there is no layer or function of tensors here that lacks annotations");
    return report;
}

}  // namespace mlassay
