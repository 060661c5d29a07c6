#include "subject/subject.h"

#include "base/error.h"
#include "base/text.h"
#include "judge/blame.h"
#include "judge/checks.h"
#include "judge/judge.h"
#include "model/made_up.h"
#include "model/recipe.h"
#include "model/script_signature.h"
#include "model/tracked_recipe.h"
#include "scan/network_inputs.h"
#include "scan/prelude.h"
#include "services/unusable_client.h"
#include "source/file_names.h"
#include "subject/case_description.h"

namespace mlassay {
namespace {

// A short --case-time is meant for cases, and an import of a framework that was not preloaded takes longer.
constexpr double kLeastImportSeconds = 30;

/// aNNoTest's programs keep that tool's meaning: one plain call, and only an exception counts.
bool is_annotest_target(const Target& target, const Index& index) {
    const auto imports_mlassay = [&](const Module& module) {
        const Outline* outline = index.outline(module.file);
        return outline != nullptr &&
               std::ranges::any_of(outline->imports, [](const Import& one) { return is_within(one.loads, "mlassay"); });
    };
    return index.imports("annotest") && !imports_mlassay(target.module) &&
           std::ranges::none_of(target.annotation_modules, imports_mlassay);
}

/// A program that only calls a service is spared the checks of networks.
bool may_run_networks(const Target& target) {
    return target.kind != TargetKind::caller ||
           std::ranges::any_of(target.prelude, [](const PreludeStep& step) { return is_in_framework(step.module); });
}

Trace without_recipe(const Input& arguments, const SizeLimit& elements) {
    const bool is_too_large = make_recipe(*arguments.domain, arguments.value, {.value = HUGE_VAL}).has_value();
    return {.ending = Ending::invalid,
            .detail = is_too_large ? "its arrays are over " + elements.text() : "an array's shape is negative",
            .is_oversized = is_too_large};
}

std::set<std::string> client_packages_of(const Catalogue& catalogue) {
    std::set<std::string> packages{"proto"};  // the lists and maps within Google's messages
    for (const Service& service : catalogue.services()) {
        for (const std::string& module : service.modules) packages.emplace(first_part(module));
    }
    return packages;
}

std::optional<WorldRequest> world_of(const Target& target, const Catalogue& catalogue) {
    if (!target.has_world()) return std::nullopt;
    std::string medium;
    for (const Service& service : catalogue.services()) {
        const auto is_its = [&](const std::string& call) { return is_within(call, service.name); };
        if (std::ranges::any_of(target.service_calls, is_its) && (medium.empty() || medium == "text"))
            medium = service.medium;
    }
    return WorldRequest{medium, target.kind == TargetKind::caller && !target.service_calls.empty()};
}

/// The frames that all the samples share. The last has the range of lines at which it was seen.
std::vector<Frame> common_frames(const std::vector<std::vector<Frame>>& stacks) {
    if (stacks.empty()) return {};
    std::vector<Frame> common = stacks.front();
    for (const std::vector<Frame>& stack : stacks) {
        std::size_t depth = 0;
        for (bool goes_on = true; goes_on && depth < std::min(common.size(), stack.size()); ++depth) {
            Frame& frame = common[depth];
            const Place& place = stack[depth].place;
            if (frame.function != stack[depth].function || frame.place.file != place.file) break;
            goes_on = frame.place == place;
            frame.last_line = std::max({frame.last_line, frame.place.line, place.line});
            frame.place.line = std::min(frame.place.line, place.line);
        }
        if (depth > 0) common.resize(depth);
    }
    return common;
}

Answerer answerer_of(Responder& responder) {
    return [&responder](const Json& question) { return responder.respond(question); };
}

}  // namespace

ImportFailure::ImportFailure(const Evidence& evidence)
    : std::runtime_error(import_failure_reason(evidence)),
      is_the_modules_fault(evidence.trace.ending != Ending::lost) {}

ImportFailure::ImportFailure(const std::string& reason, bool holds_for_module)
    : std::runtime_error(reason), is_the_modules_fault(holds_for_module) {}

Subject::Subject(const Workspace& workspace, Worker& worker, const Target& target, SubjectSetup setup)
    : workspace_(workspace),
      worker_(worker),
      target_(target),
      setup_(std::move(setup)),
      client_packages_(client_packages_of(workspace.catalogue())),
      prelude_(workspace.prelude_for(target)) {}

Subject::~Subject() {
    try {
        worker_.end_session();
        // NOLINTNEXTLINE(bugprone-empty-catch): the next session meets the same fault, and reports it
    } catch (const std::exception&) {
    }
}

Moment Subject::end_of_grace() const {
    constexpr std::chrono::seconds kGrace{20};
    return setup_.end_of_run == kNever ? kNever : std::min(setup_.end_of_run + kGrace, latest_grace_);
}

const Signature& Subject::load(Mode mode) {
    loaded_mode_ = mode;
    const std::string script = "fails on import " + target_.module.file;
    if (target_.kind == TargetKind::network && workspace_.memo().has(script))
        import_failure_ = workspace_.memo().get(script, [] { return Json(); }).get<std::string>();
    const std::variant<Json, Trace> started = start({mode, setup_.edit}, setup_.end_of_run);
    if (const auto* trace = std::get_if<Trace>(&started)) {
        const Evidence facts = evidence(*trace, false);
        // Code that inspects its own bytecode may fail only because of the probes.
        if (mode != Mode::plain && trace->ending == Ending::raised && !outside_cause(facts)) return load(Mode::plain);
        if (target_.kind != TargetKind::network || !import_failure_.empty() || trace->ending == Ending::lost ||
            Clock::now() >= setup_.end_of_run)
            throw ImportFailure(facts);
        workspace_.memo().get(script, [&] { return Json(import_failure_reason(facts)); });
        return load(Mode::probed);
    }
    const Json& reply = std::get<Json>(started);
    if (reply.contains("untestable") && !import_failure_.empty()) throw ImportFailure(import_failure_, false);
    if (reply.contains("untestable")) throw Untestable(reply.at("untestable"));
    library_file_ = text_member(reply.at("loaded"), "library_file");
    if (!library_file_.empty())
        library_outline_ = read_outline(relative_to(workspace_.index().root(), library_file_),
                                        reply.at("loaded").at("library_outline"));
    callees_ = member(reply.at("loaded"), "callees");
    if (target_.is_network()) return signature_;
    if (target_.form != Target::Form::module)
        return signature_ = read_signature(callees_, target_, workspace_.settings().limits);
    const Json& options = reply.at("loaded").at("options");
    end_process();  // it may have run as far as its options
    return signature_ = options.empty() ? module_signature(target_) : script_signature(target_, options);
}

const Signature& Subject::assume(const NetworkInputs& inputs) {
    Target assumed = target_;
    for (const auto& [name, learned] : inputs.call) assumed.inferred[name] = learned;
    for (const auto& [name, learned] : inputs.constructor) assumed.inferred_for_constructor[name] = learned;
    Json callees = callees_;
    Json bounds = Json::array();
    for (const auto& [name, sizes] : inputs.axes) bounds.push_back(Json::array({name, sizes}));
    callees[0]["annotations"].push_back(
        {{"kind", "dims"}, {"file", target_.module.file}, {"line", target_.line}, {"constraints", std::move(bounds)}});
    if (callees[0].contains("training")) callees[0]["training"] = {inputs.training.min, inputs.training.max};
    return signature_ = read_signature(callees, assumed, workspace_.settings().limits);
}

std::vector<Discovery> Subject::discover() {
    const std::variant<Json, Trace> started = start({}, setup_.end_of_run, Purpose::discovery);
    if (const auto* trace = std::get_if<Trace>(&started)) throw ImportFailure(evidence(*trace, false));
    std::vector<Discovery> discoveries;
    for (const Json& one : std::get<Json>(started).at("loaded").at("annotated")) {
        discoveries.push_back({target_.module.file, one.at("file"), one.at("name"), one.at("annotation")});
    }
    return discoveries;
}

Evaluation Subject::run(const Case& planned, const RunOptions& options) {
    Responder responder(workspace_.catalogue(), planned, options.answers, options.real_answers);
    Trace trace = execute(planned, options, responder);
    return evaluate(std::move(trace), options, responder);
}

Evaluation Subject::evaluate(Trace trace, const RunOptions& options, const Responder& responder) {
    const Case& ran = responder.used();
    trace.rejection = responder.rejection();
    trace.has_unfinished_reply = !responder.answers().empty() && responder.answers().back().occasion.is_unfinished;
    const Resupply resupply = [&](const std::vector<Obstacle>& supplied) {
        Responder again(workspace_.catalogue(), ran, simplest);
        const std::optional<Place> line = trace.frames.empty() ? std::nullopt : std::optional(trace.last_place());
        Trace after =
            execute(ran, {.mode = Mode::plain, .deadline = end_of_grace(), .watch = line, .edit = options.edit}, again,
                    supplied);
        end_process();
        return after;
    };
    const bool may_experiment = !options.learning && options.device != Device::meta;
    const Evidence facts = evidence(trace, ran.has_answers());
    Verdict verdict = judge(facts, {&experiments_, may_experiment ? resupply : Resupply()});
    if (verdict.is_provisional && !options.known_id.empty()) {
        Verdict trusted = judge(facts, {.was_confirmed = true});
        if (trusted.finding.id == options.known_id) verdict = std::move(trusted);
    }
    if (verdict.kind == Verdict::Kind::passed) experiments_.note_passing(trace);
    if (verdict.kind == Verdict::Kind::failed) describe_case(verdict.finding, responder, evidence(trace, false));
    return {ran, std::move(trace), std::move(verdict), responder.calls(), responder.answers()};
}

Trace Subject::execute(const Case& planned, const RunOptions& options, Responder& responder,
                       const std::optional<std::vector<Obstacle>>& supplied) {
    const Mode mode = options.mode.value_or(loaded_mode_);
    const Input& arguments = planned.arguments();
    const SizeLimit& elements = workspace_.settings().limits.elements;
    std::optional<Json> recipe = make_recipe(*arguments.domain, arguments.value, elements);
    if (!recipe) return without_recipe(arguments, elements);
    if (mode == Mode::tracked) *recipe = with_tracking(*arguments.domain, arguments.value, std::move(*recipe));

    const Json& edit = options.edit.is_null() ? setup_.edit : options.edit;
    const bool suits = is_ready() && process_.mode == mode && process_.edit == edit && !supplied &&
                       (!has_meta_tensors_ || options.device == Device::meta);
    if (!suits || options.needs_clean_process) {
        const std::variant<Json, Trace> started = start({mode, edit, supplied}, options.deadline);
        if (const auto* trace = std::get_if<Trace>(&started)) {
            if (trace->ending == Ending::out_of_time) return *trace;
            return {.ending = Ending::lost, .detail = import_failure_reason(evidence(*trace, false))};
        }
    }
    CaseRequest request{std::move(*recipe), planned.seed, {}, options.watch, options.device, options.learning};
    for (const Input& input : planned.inputs) {
        if (is_sample(input)) request.sample[last_part(input.call)] = input.value.text();
    }
    request.checks = options.survey;
    if (const Check* check = check_named(planned.check); check != nullptr && check->form == Check::Form::relation)
        request.checks = {planned.check};
    else
        request.variation = planned.check;
    has_meta_tensors_ |= options.device == Device::meta;
    return send_case(std::move(request), options.deadline, answerer_of(responder));
}

Trace Subject::send_case(CaseRequest request, Moment deadline, const Answerer& answer) {
    Limits limits = workspace_.limits(deadline);
    // Tracking slows the code many times, and checks run it many times.
    if (process_.mode != Mode::tracked && !request.checks) limits.timeout = signature_.timeout;
    if (limits.timeout) limits.seconds = std::max(limits.seconds, kLeastImportSeconds);  // for building the arguments
    request.is_timed = limits.timeout.has_value();
    const Moment sent = Clock::now();
    std::variant<Json, Trace> reply = exchange(as_message(request), limits, answer);
    seconds_per_case_ = seconds_since(sent);
    if (auto* trace = std::get_if<Trace>(&reply)) return std::move(*trace);
    is_random_ |= std::get<Json>(reply).at("random") == true;
    is_worn_ = std::get<Json>(reply).at("reusable") == false || worker_.session()->is_worn(limits);
    if (!is_worn_) worker_.undo_file_changes();
    return read_trace(std::get<Json>(reply));
}

Json Subject::ask_anew(const Json& question) {
    return std::holds_alternative<Json>(start({Mode::plain, setup_.edit}, kNever)) ? study(question) : Json();
}

Json Subject::ask_without_import(const Json& question, Moment deadline) {
    const bool has_started = std::holds_alternative<Json>(start({}, deadline, Purpose::root));
    Json reply = has_started ? study(question, deadline) : Json();
    end_process();
    return reply;
}

Json Subject::study(const Json& question, Moment deadline) {
    if (worker_.session() == nullptr) return {};
    Responder silent(workspace_.catalogue(), {{{}}}, simplest);
    std::variant<Json, Trace> reply = exchange(question, workspace_.limits(deadline), answerer_of(silent));
    return std::holds_alternative<Json>(reply) ? std::get<Json>(std::move(reply)) : Json();
}

std::optional<Trace> Subject::load_exported(const Json& request, std::optional<double> timeout,
                                            const Answerer& answer) {
    signature_.timeout = timeout;
    process_ = {Mode::plain, setup_.edit};
    Json whole = load_request(Purpose::target);
    whole.update(request);
    std::variant<Json, Trace> started = start_with(whole, kNever, answer);
    if (auto* trace = std::get_if<Trace>(&started)) return std::move(*trace);
    const Json& reply = std::get<Json>(started);
    if (reply.contains("untestable")) throw Untestable(reply.at("untestable"));
    library_file_ = text_member(member(reply, "loaded"), "library_file");
    return std::nullopt;
}

Json Subject::load_request(Purpose purpose) const {
    return as_message(
        LoadRequest{.target = target_,
                    .purpose = purpose,
                    .mode = process_.mode,
                    .folder = workspace_.folder(),
                    .world = world_of(target_, workspace_.catalogue()),
                    .fixture = workspace_.fixture(),
                    .edit = process_.edit,
                    .counted = setup_.counted,
                    .supplied = process_.supplied.value_or(std::vector<Obstacle>()),
                    .deepest = static_cast<std::size_t>(workspace_.settings().limits.depth.amount()),
                    .wants_options = target_.is_annotated() && !target_.has_world() && !signature_.domain,
                    .runs_networks = may_run_networks(target_) && !is_annotest_target(target_, workspace_.index()),
                    .cuts_training = target_.is_training_script() || is_notebook(target_.module.file) ||
                                     (target_.kind == TargetKind::network && !contains(target_.qualified_name, ".")),
                    .only_definitions = !import_failure_.empty() && purpose == Purpose::target,
                    .sandbox = worker_.surroundings()});
}

std::variant<Json, Trace> Subject::start(Process process, Moment deadline, Purpose purpose) {
    process_ = std::move(process);
    // A call at import is no part of a case, so it gets the same unremarkable answer every time.
    Responder responder(workspace_.catalogue(), {{{}}}, [&](const Domain& answers) {
        return workspace_.catalogue().call_giving(answers) != nullptr ? first_values(answers, 2).back()
                                                                      : simplest(answers);
    });
    return start_with(load_request(purpose), deadline, answerer_of(responder));
}

void Subject::note_late_imports(std::vector<std::string> modules) {
    if (!target_.has_world()) {
        std::erase_if(modules, [](const std::string& module) { return !contains(module, "."); });
        return worker_.note_late_imports(modules);
    }
    // Any other library may have been imported with stand-ins in place.
    Prelude& known = worker_.late_clients_of(target_.module.file);
    for (const PreludeStep& step : prelude_of_clients(workspace_.catalogue(), modules)) {
        if (!has(known, step)) known.push_back(step);
    }
}

std::variant<Json, Trace> Subject::start_with(const Json& request, Moment deadline, const Answerer& answer) {
    Prelude prelude = prelude_;
    if (target_.has_world())
        std::ranges::copy(worker_.late_clients_of(target_.module.file), std::back_inserter(prelude));
    worker_.start_session(prelude);
    is_worn_ = has_meta_tensors_ = false;
    Limits limits = workspace_.limits(deadline);
    limits.seconds = std::max(limits.seconds, kLeastImportSeconds);
    std::variant<Json, Trace> reply = exchange(request, limits, answer);
    const auto* message = std::get_if<Json>(&reply);
    if (message != nullptr && message->contains("failure")) {
        worker_.end_session();
        return read_trace(*message);
    }
    if (message != nullptr) {
        worker_.keep_file_changes();
        worker_.session()->is_worn(limits);  // notes how many processes the import leaves
    }
    return reply;
}

std::variant<Json, Trace> Subject::exchange(const Json& request, const Limits& limits, const Answerer& answer) {
    Json* const tape = process_.supplied ? nullptr : setup_.tape;  // an experiment is no case
    if (tape != nullptr) tape->push_back(request);
    std::variant<Json, Death> reply = worker_.session()->exchange(request, limits, [&](const Json& question) {
        Json given = answer(question);
        if (tape != nullptr) tape->back()["asked"].push_back({{"question", question}, {"reply", given}});
        return given;
    });
    if (auto* death = std::get_if<Death>(&reply)) {
        worker_.end_session();
        return trace_of(std::move(*death));
    }
    Json& message = std::get<Json>(reply);
    if (message.contains("late_imports")) {
        note_late_imports(message.at("late_imports"));
        message.erase("late_imports");
    }
    if (message.contains("broken")) {
        worker_.end_session();
        return Trace{
            .ending = Ending::lost,
            .detail = "mlassay's runner failed on it, which is a bug in mlassay: " + text_member(message, "broken")};
    }
    if (auto reason = unusable_client(workspace_.catalogue(), target_.service_calls, member(message, "substitutes"))) {
        worker_.end_session();
        return Trace{.ending = Ending::lost, .detail = std::move(*reason)};
    }
    hide_scratch_paths(message);
    return std::move(message);
}

void Subject::hide_scratch_paths(Json& reply) {
    for (const auto& [subject, why] : member(reply, "substitutes").items())
        substitutes_.emplace(worker_.without_scratch_paths(subject), worker_.without_scratch_paths(why.at("reason")));
    if (member(reply, "failure").is_null()) return;
    for (Json& link : reply["failure"]["chain"]) link["message"] = worker_.without_scratch_paths(link.at("message"));
    for (Json& obstacle : reply["obstacles"])
        obstacle["subject"] = worker_.without_scratch_paths(obstacle.at("subject"));
}

Trace Subject::trace_of(Death death) const {
    for (std::vector<Frame>& stack : death.stacks) {
        for (Frame& frame : stack) {
            const bool is_adopted = !library_file_.empty() && frame.place.file == library_file_;
            frame.place.file = worker_.project_path(frame.place.file)
                                   .value_or(is_adopted ? relative_to(workspace_.index().root(), library_file_) : "");
        }
        std::erase_if(stack, [](const Frame& frame) { return frame.place.file.empty() || frame.place.line < 1; });
    }
    std::erase_if(death.stacks, [](const std::vector<Frame>& stack) { return stack.empty(); });
    death.trace.frames = common_frames(death.stacks);
    death.trace.output = worker_.without_scratch_paths(std::move(death.trace.output));
    return std::move(death.trace);
}

Evidence Subject::evidence(const Trace& trace, bool was_answered) const {
    return {workspace_.index(),
            source_,
            target_,
            signature_,
            client_packages_,
            trace,
            was_answered,
            workspace_.settings().memory,
            [this]() -> const WordIndex& { return workspace_.words(); }};
}

}  // namespace mlassay
