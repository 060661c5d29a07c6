#include "scan/targets.h"

#include <fmt/ranges.h>

#include "base/error.h"
#include "base/text.h"
#include "model/signature.h"
#include "scan/answer_callers.h"
#include "scan/argument_planner.h"
#include "scan/estimators.h"
#include "scan/network_inputs.h"
#include "scan/parsed_answers.h"
#include "scan/prelude.h"
#include "scan/reach.h"
#include "scan/service_reach.h"
#include "scan/source_kinds.h"

namespace mlassay {
namespace {

constexpr const char* kTakesTensors = "it takes tensors, whose shapes can be learned by running it";
constexpr const char* kTakesTable = "it takes a table, whose columns can be learned by running it";

bool is_special(const std::string& name) { return name.starts_with("__") && name.ends_with("__"); }

/// Whether the annotations ask for a test of the function itself. Some only serve other targets.
bool asks_for_test(const Marks& marks) {
    const auto only_serves = [](const std::string& kind) {
        return is_one_of(kind, {"hints", "generator", "cc_example"});
    };
    return !std::ranges::all_of(marks.kinds, only_serves) && !marks.has_kind("exclude") && !marks.has_kind("service");
}

/// A listing, before what only a test needs is worked out.
struct Draft : Listing {
    std::vector<const Outline*> files;  // its own, and those of its annotations
    Reach reach;
};

Draft skipped(const std::string& file, const std::string& name, int line, std::string reason,
              bool was_expected = false) {
    return {
        {{file + "::" + name, {file, line}, Status::skipped, std::move(reason), 0, {}, was_expected}, std::nullopt}};
}

Draft testable(Target target, std::string reason, std::vector<const Outline*> files, Reach reach = {}) {
    std::size_t branches = 0;
    for (const Code* code : reach.functions) branches += code->function->branches.size();
    TargetResult result{target.name, target.place(), Status::testable, std::move(reason), 0, {0, branches}, true};
    result.is_required = target.is_annotated() && target.form != Target::Form::function;
    return {{std::move(result), std::move(target)}, std::move(files), std::move(reach)};
}

class Lister {
public:
    Lister(const Index& index, const Catalogue& catalogue, const std::vector<Selection>& selections,
           const std::vector<Discovery>& discoveries)
        : index_(index),
          catalogue_(catalogue),
          annotations_(index, discoveries),
          is_annotest_(index.imports("annotest")),
          services_(index, catalogue),
          origins_(index),
          arguments_(index, catalogue, annotations_, services_, origins_) {
        for (const Selection& selection : selections) {
            if (selection.name.empty()) selected_files_.insert(selection.file);
        }
    }

    Listing complete(Draft draft) {
        if (!draft.target) return draft;
        Target& target = *draft.target;
        const auto [prelude, is_new] = preludes_.try_emplace(draft.files);
        if (is_new) prelude->second = prelude_of(index_, catalogue_, draft.files);
        target.prelude = prelude->second;
        const bool has_world =
            target.form != Target::Form::library &&
            (target.has_world() || !target.service_calls.empty() || services_.is_service_program(*draft.files[0]));
        target.kind = target_kind(traits_of(target.kind).arguments, has_world);
        for (const Code* code : draft.reach.with_literals)
            target.literals.insert(target.literals.end(), code->mentions->literals.begin(),
                                   code->mentions->literals.end());
        for (const Code* code : draft.reach.functions) {
            for (const int number : code->function->branches) target.branches.insert({code->outline->file, number});
        }
        return draft;
    }

    std::vector<Draft> list(const Selection& selection) {
        const Outline& outline = *index_.outline(selection.file);
        if (outline.unreadable) {
            const Problem& problem = *outline.unreadable;
            const std::string reason = fmt::format("{} can't be read: {}", problem.place.text(), problem.message);
            TargetResult result{selection.file, problem.place, Status::blocked, reason, 0, {}, true};
            result.is_required = selection.named_by_user || seems_annotated(index_, outline);
            return {Draft{{std::move(result), std::nullopt}}};
        }
        std::vector<Draft> listings;
        listings.reserve(outline.functions.size());
        const auto is_selected = [&](std::string_view name) {
            return selection.name.empty() || is_within(name, selection.name);
        };
        if (is_selected(kModuleBody)) list_module(outline, selection, listings);
        for (const Function& function : outline.functions) {
            const bool is_overridden = outline.function(function.name) != &function;
            if (function.name == kModuleBody || is_overridden || !is_selected(function.name)) continue;
            listings.push_back(list_function({&outline, &function}, selection));
        }
        for (const Class& type : outline.classes) {
            const std::string name = type.name + ".__init__";
            const bool has_own =
                outline.function(name) != nullptr || outline.function(type.name + ".__new__") != nullptr;
            if (!has_own && !annotations_.of(type).marks.kinds.empty() && is_selected(name))
                listings.push_back(
                    list_function({&outline, &implied_.emplace_back(implied_constructor(type))}, selection));
        }
        for (const Class& type : outline.classes) list_inherited({&outline, nullptr, &type}, selection, listings);
        list_callers_elsewhere(outline, listings);
        list_pipelines(outline, selection, listings);
        for (const LibraryFunction& function : annotations_.library_functions(outline.file)) {
            if (is_selected(function.name)) listings.push_back(list_library_function(outline, function));
        }
        list_annotated_elsewhere(outline, selection, listings);
        if (listings.empty() && !selection.name.empty() && !selection.may_be_gone)
            throw no_such_name(outline, selection.name);
        if (selection.named_by_user) mark_as_named(selection, listings);
        const auto place_of = [](const Draft& draft) -> const Place& { return draft.result.place; };
        if (!std::ranges::is_sorted(listings, {}, place_of)) std::ranges::stable_sort(listings, {}, place_of);
        return listings;
    }

private:
    static void mark_as_named(const Selection& selection, std::vector<Draft>& listings) {
        const std::string name = selection.name.empty() ? selection.file : selection.file + "::" + selection.name;
        for (Draft& draft : listings) {
            draft.result.named_as = name;
            draft.result.is_required |= draft.result.name == name;
        }
    }

    /// A layer or a data set is tested also where a base has its code.
    void list_inherited(const Symbol& type, const Selection& selection, std::vector<Draft>& listings) {
        const Outline& outline = *type.outline;
        const bool is_left_alone =
            is_annotest_ || contains(type.type->name, "<locals>") || type.type->name.starts_with('_') ||
            (is_test_or_build_file(outline.file) && !selection.named_by_user) ||
            !annotations_.of_constructor(type).marks.kinds.empty() || outline.class_named(type.type->name) != type.type;
        const std::string entry = is_left_alone ? "" : inherited_entry(index_, origins_, type);
        const std::string name = type.type->name + "." + entry;
        if (entry.empty() || !(selection.name.empty() || is_within(name, selection.name))) return;
        const Symbol method = index_.method(type, entry);
        if (method.function != nullptr && !own_annotations(method).marks.kinds.empty()) return;
        ServiceRoute route = method.function != nullptr ? services_.route_of(method) : ServiceRoute{};
        if (!route.calls.empty()) return;
        Target target = start_target(outline, name, Target::Form::function, type.type->line);
        target.kind = TargetKind::network;
        listings.push_back(testable(std::move(target), kTakesTensors, {&outline}, std::move(route.reach)));
    }

    void list_pipelines(const Outline& outline, const Selection& selection, std::vector<Draft>& listings) {
        if (is_annotest_ || (is_test_or_build_file(outline.file) && !selection.named_by_user)) return;
        for (const Binding* pipeline : pipelines_of(origins_, outline)) {
            if (!selection.name.empty() && selection.name != pipeline->target.text()) continue;
            Target target = start_target(outline, pipeline->target, Target::Form::function, pipeline->line);
            target.kind = TargetKind::network;
            listings.push_back(testable(std::move(target), kTakesTable, {&outline}));
        }
    }

    static Error no_such_name(const Outline& outline, const std::string& name) {
        std::vector<std::string> names;
        names.reserve(outline.functions.size());
        for (const Function& function : outline.functions) names.push_back(function.name);
        const std::string guess = nearest(name, names);
        return Error("{} has no function or class `{}`: {}", outline.file, name,
                     guess.empty() ? fmt::format("`mlassay scan {}` lists them", outline.file)
                                   : fmt::format("did you mean `{}`?", guess));
    }

    /// Selecting a file of annotations selects what it annotates.
    void list_annotated_elsewhere(const Outline& annotator, const Selection& selection, std::vector<Draft>& listings) {
        if (!selection.name.empty() || (annotator.applications.empty() && !annotator.has_indirect_annotations)) return;
        for (const std::string& file : annotations_.files_annotated_by(annotator.file)) {
            const Outline& outline = *index_.outline(file);
            for (const Function& function : outline.functions) {
                const Symbol symbol{&outline, &function};
                if (&outline != &annotator && own_annotations(symbol).files.contains(annotator.file)) {
                    listings.push_back(list_function(symbol, selection));
                }
            }
        }
    }

    [[nodiscard]] Target start_target(const Outline& outline, const std::string& name, Target::Form form,
                                      int line) const {
        return {.name = outline.file + "::" + name,
                .form = form,
                .module = index_.module_of(outline.file),
                .qualified_name = name,
                .first_line = line,
                .line = line};
    }

    void list_module(const Outline& outline, const Selection& selection, std::vector<Draft>& listings) {
        const bool is_annotated = outline.module_test_line > 0;
        const bool trains = !is_annotest_ && is_training_script(index_, outline);
        if (!is_annotated &&
            ((!services_.has_any() && !trains) || (is_test_or_build_file(outline.file) && !selection.named_by_user)))
            return;
        Target target = start_target(outline, std::string(kModuleBody), Target::Form::module,
                                     std::max(outline.module_test_line, 1));
        if (is_annotated) target.kind = TargetKind::annotated;
        target.has_main_block = outline.has_main_block;
        ServiceRoute route = services_.route_of({&outline, outline.function(kModuleBody)});
        target.service_calls = route.calls;
        target.collaborators = route.collaborators;
        if (!is_annotated && target.service_calls.empty() && !trains) return;
        std::string reason = is_annotated
                                 ? "`module_test()` asks for its import to be tested"
                                 : fmt::format("as a script, it reaches {}", fmt::join(target.service_calls, " and "));
        if (!is_annotated && target.service_calls.empty()) {
            reason = "as a script, it trains a model";
            if (!services_.is_service_program(outline)) target.kind = TargetKind::script;
        }
        listings.push_back(testable(std::move(target), std::move(reason), {&outline}, std::move(route.reach)));
    }

    [[nodiscard]] Draft list_library_function(const Outline& outline, const LibraryFunction& function) const {
        if (function.marks.has_kind("exclude"))
            return skipped(outline.file, function.name, function.line, "it is marked `exclude`");
        Target target = start_target(outline, function.name, Target::Form::library, function.line);
        target.kind = TargetKind::annotated;
        return testable(std::move(target), "it is annotated", {&outline});
    }

    [[nodiscard]] Annotated own_annotations(const Symbol& symbol) const {
        Annotated annotated = annotations_.of(*symbol.function);
        if (symbol.function->is_constructor()) annotated.add(annotations_.of(*owner_of(symbol).type));
        return annotated;
    }

    [[nodiscard]] Draft list_function(const Symbol& symbol, const Selection& selection) {
        Draft draft = draft_function(symbol, selection);
        draft.result.is_required = draft.result.was_expected && asks_for_test(own_annotations(symbol).marks);
        return draft;
    }

    [[nodiscard]] Draft draft_function(const Symbol& symbol, const Selection& selection) {
        const Function& function = *symbol.function;
        Annotated annotated = own_annotations(symbol);
        const bool is_named = selection.name == function.name;
        const bool is_annotated = !annotated.marks.kinds.empty();
        std::optional<ServiceRoute> route;
        const auto skip = [&](std::string reason, bool was_expected) {
            if (!route && !services_.is_known_to_reach_none(symbol)) route = services_.route_of(symbol);
            if (route && !route->calls.empty())
                reason = fmt::format("it reaches {}, but {}", fmt::join(route->calls, " and "), reason);
            Draft draft = skipped(symbol.outline->file, function.name, function.line, std::move(reason),
                                  was_expected || is_named);
            for (const std::string& file : annotated.files) draft.files.push_back(index_.outline(file));
            return draft;
        };
        const Symbol owner = owner_of(symbol);
        if (annotated.marks.has_kind("exclude") ||
            (owner.type != nullptr && annotations_.of(*owner.type).marks.has_kind("exclude"))) {
            return skip("it is marked `exclude`", false);
        }
        if (services_.stands_for_service(symbol)) {
            return skipped(symbol.outline->file, function.name, function.line,
                           "it stands for a service, so mlassay answers in its place");
        }
        const bool is_nested = contains(function.name, "<locals>");
        if (is_nested && !function.owner.empty())
            return skip("it is defined inside a function: test it through that one", true);
        if (has_only_hints(annotated.marks) && !is_named) {
            if (const auto reason = reason_to_leave_alone(symbol, selection)) return skip(*reason, false);
        }

        Target target = start_target(*symbol.outline, function.name, Target::Form::function, function.line);
        target.first_line = function.lines.first;
        if (is_annotated) target.kind = TargetKind::annotated;
        route = arguments_.route_for(symbol, annotated.marks);
        if (const auto reason = arguments_.plan(symbol, *route, target, annotated))
            return skip(*reason, is_annotated || !target.service_calls.empty());
        const bool reaches_service = !target.service_calls.empty();

        std::vector<const Outline*> files{symbol.outline};
        for (const std::string& file : annotated.files) {
            if (file == symbol.outline->file) continue;
            target.annotation_modules.push_back(index_.module_of(file));
            files.push_back(index_.outline(file));
        }
        std::string reason = is_annotated ? "it is annotated" : "it needs no arguments";
        if (target.is_network()) reason = uses_estimator(index_, symbol) ? kTakesTable : kTakesTensors;
        const std::string_view annotation = is_annotated ? "is annotated, and " : "";
        if (!target.parsed.empty())
            reason = fmt::format("it reads an answer of {}", fmt::join(target.service_calls, " and "));
        else if (reaches_service)
            reason = fmt::format("it {}reaches {}", target.is_network() ? "takes tensors, and " : annotation,
                                 fmt::join(target.service_calls, " and "));
        if (reaches_service && !is_annotated && target.parsed.empty())
            target.parsed = results_of_handed_models(catalogue_, function);
        return testable(std::move(target), std::move(reason), std::move(files), std::move(route->reach));
    }

    /// A selected function that can't be tested alone may get a service's answers from a caller that is not selected.
    void list_callers_elsewhere(const Outline& outline, std::vector<Draft>& listings) {
        if (!services_.has_any() || is_annotest_ || selected_files_.size() == index_.outlines().size()) return;
        std::vector<Draft> callers;
        for (const Draft& draft : listings) {
            const Function* helper = outline.function(draft.result.name.substr(outline.file.size() + 2));
            const auto runs_it = [&](const Draft& other) {
                return std::ranges::find(other.reach.functions, helper, &Code::function) != other.reach.functions.end();
            };
            if (helper == nullptr || std::ranges::any_of(listings, runs_it) ||
                !services_.route_of({&outline, helper}).calls.empty())
                continue;
            for (const Symbol& caller : callers_with_answers(index_, services_, {&outline, helper})) {
                if (selected_files_.contains(caller.outline->file)) continue;
                Draft& listed = callers.emplace_back(list_function(caller, {caller.outline->file}));
                if (listed.target) listed.target->tested_file = outline.file;
                listed.result.reason += fmt::format(", and calls `{}`", helper->name);
            }
        }
        std::ranges::copy_if(callers, std::back_inserter(listings),
                             [](const Draft& one) { return one.target.has_value(); });
    }

    [[nodiscard]] std::optional<std::string> reason_to_leave_alone(const Symbol& symbol, const Selection& selection) {
        const Function& function = *symbol.function;
        if (is_test_or_build_file(symbol.outline->file) && !selection.named_by_user)
            return "it is in a test or build file";
        if (function.has_decorator("abstractmethod")) return "it is abstract";
        for (const std::string& part : split(function.name, '.')) {
            if (part == "__init__" || !part.starts_with('_')) continue;
            if (is_special(part) && !is_annotest_ && takes_tensors(index_, origins_, symbol)) continue;
            if (part == "__call__" && services_.has_any() && !services_.route_of(symbol).calls.empty()) continue;
            if (is_special(part)) return "Python calls it, in a state of its own: annotate it to have it tested";
            if (part == last_part(function.name) && is_hook_of_base(symbol)) continue;
            if (!is_annotest_)
                return "it is private, so it is tested through its callers: annotate or name it to test it alone";
        }
        return std::nullopt;
    }

    /// A method that asks a service, and that only a base in another file can be calling, as LangChain calls `_run`.
    [[nodiscard]] bool is_hook_of_base(const Symbol& method) {
        const Class* owner = method.outline->class_named(method.function->owner);
        if (is_annotest_ || !services_.has_any() || owner == nullptr || owner->bases.empty()) return false;
        const std::string ending = "." + last_part(method.function->name);
        const auto mentions_it = [&](const Function& other) {
            return std::ranges::any_of(other.mentions.references,
                                       [&](const std::string& reference) { return reference.ends_with(ending); });
        };
        if (services_.route_of(method).calls.empty()) return false;
        const std::vector<Symbol> lineage = index_.lineage(owner_of(method));
        return std::ranges::none_of(index_.outlines(), [&](const auto& entry) {
            const Outline* file = &entry.second;
            const bool is_only_a_bases = file != method.outline && !selected_files_.contains(file->file) &&
                                         std::ranges::count(lineage, file, &Symbol::outline) > 0;
            return !is_only_a_bases && std::ranges::any_of(file->functions, mentions_it);
        });
    }

    const Index& index_;
    const Catalogue& catalogue_;
    Annotations annotations_;
    bool is_annotest_;
    ServiceFinder services_;
    Origins origins_;
    ArgumentPlanner arguments_;
    std::set<std::string> selected_files_;  // as a whole
    std::deque<Function> implied_;          // the call graph knows a function by its address
    std::map<std::vector<const Outline*>, Prelude> preludes_;
};

std::vector<std::string> files_loaded_by(const Draft& draft) {
    std::vector<std::string> files{draft.result.place.file};
    for (const Outline* outline : draft.files) files.push_back(outline->file);
    for (const Code* code : draft.reach.functions) {
        if (code->outline->file != files.back()) files.push_back(code->outline->file);
    }
    return files;
}

/// Each name once, where it first came up. Of two listings, one that can be tested counts.
template <typename Item, typename Finish>
std::vector<Item> gather(Lister& lister, const Index& index, const std::vector<Selection>& selections, Sieve* sieve,
                         Finish finish) {
    std::vector<Item> items;
    std::size_t expected = 0;
    for (const Selection& selection : selections)
        expected += selection.name.empty() ? index.outline(selection.file)->functions.size() : 1;
    items.reserve(expected);
    std::unordered_map<std::string, std::size_t> positions;
    std::set<std::string> left_out;
    std::set<std::string> required;
    for (const Selection& selection : selections) {
        for (Draft& draft : lister.list(selection)) {
            if (draft.result.is_required) required.insert(draft.result.name);
            draft.result.is_required = required.contains(draft.result.name);
            if (sieve != nullptr && !sieve->admits(files_loaded_by(draft))) {
                if (draft.target) left_out.insert(draft.result.name);
                continue;
            }
            const auto [known, is_new] = positions.emplace(draft.result.name, items.size());
            if (is_new) {
                items.push_back(finish(std::move(draft)));
            } else if (draft.target || draft.result.is_required) {
                items[known->second] = finish(std::move(draft));
            }
        }
    }
    if (sieve != nullptr) sieve->left_out = left_out.size();
    return items;
}

}  // namespace

std::vector<Listing> list_targets(const Index& index, const Catalogue& catalogue,
                                  const std::vector<Selection>& selections, const std::vector<Discovery>& discoveries,
                                  Sieve* sieve) {
    Lister lister(index, catalogue, selections, discoveries);
    return gather<Listing>(lister, index, selections, sieve,
                           [&](Draft draft) { return lister.complete(std::move(draft)); });
}

std::vector<TargetResult> describe_targets(const Index& index, const Catalogue& catalogue,
                                           const std::vector<Selection>& selections, Sieve* sieve) {
    Lister lister(index, catalogue, selections, {});
    return gather<TargetResult>(lister, index, selections, sieve, [](Draft draft) { return std::move(draft.result); });
}

}  // namespace mlassay
