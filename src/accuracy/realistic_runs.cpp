#include "accuracy/realistic_runs.h"

#include "base/sha256.h"
#include "base/text.h"
#include "model/made_up.h"
#include "model/stored_case.h"
#include "search/draw.h"
#include "search/text_inversion.h"
#include "services/call/drawn.h"
#include "services/chat/chat_reply.h"
#include "services/chat/insistence.h"
#include "services/steps/assemble.h"
#include "worker/scratch.h"

namespace mlassay {
namespace {

void rename(Json& node, const std::string& from, const std::string& to) {
    if (node == from) node = to;
    if (!node.is_structured()) return;
    for (Json& inner : node) rename(inner, from, to);
}

/// `recorded_call` is the one that real answers are filed under, which another package's call may wrap.
AnswerForm form_of_answers(const Catalogue& catalogue, const std::string& recorded_call, const Asked& asked) {
    constexpr int kExamples = 30;  // enough to fill each optional field and list
    const ServiceCall& call = recorded_call == asked.call.name ? asked.call : *catalogue.call_named(recorded_call);
    const bool is_protobuf = call.is_googles;
    AnswerForm form(is_protobuf);
    Json request = asked.request;
    if (call.is_language_model()) request["stream"] = false;  // a reply is recorded whole
    Drawer drawer({}, 0);
    for (int count = 0; count < kExamples; ++count) {
        Json drawn = mark_origins(*call.answers, drawer.draw(*call.answers, Style::mixed), {}, {});
        try {
            if (!drawn.is_null())
                form.learn(split_origins(assemble_answer(std::move(drawn), {call, request}), false).at("answer"));
        } catch (const InvalidArgument&) {  // NOLINT(bugprone-empty-catch): a refusal shows no fields
        }
    }
    return form;
}

/// Why a language model's reply to this request would say nothing of the text that it should hold.
std::string hindrance_to(const Asked& asked, const RealRequest& request, const std::string& text) {
    constexpr std::size_t kTellingStart = 12;
    if (!asked.call.is_language_model()) return "";
    if (may_call_tools(asked.call) && asks_for_stream(asked)) return "a stream with calls of tools can't be recorded";
    const std::string start = ascii_lower(std::string(trim(text).substr(0, kTellingStart)));
    return contains(ascii_lower(request.text), start) ? "" : "mlassay found no way to put a text into its prompt";
}

}  // namespace

std::optional<bool> Attempt::outcome_of(const Goal& goal) const {
    std::optional<bool> held;
    for (const Condition& condition : trace.conditions) {
        if (goal.is_tested_in(condition)) held = held.value_or(false) || condition.positive != goal.is_inverted;
    }
    return held;
}

bool Attempt::takes_branch(const Goal& goal) const {
    if (goal.branch) return has(trace.hits, *goal.branch);
    // Another clause of the same line is mostly another word for the same thing.
    return outcome_of(goal).value_or(false) || std::ranges::any_of(trace.conditions, [&](const Condition& condition) {
               return !goal.is_inverted && condition.spot.place == goal.spot.place && condition.kind == "test" &&
                      condition.positive && !condition.texts.empty() && !condition.expression;
           });
}

TriedInput Attempt::as_tried(bool was_meant, bool was_taken) const {
    TriedInput tried{sample.name,    sample.label, sample.file, sample.text, sample.source,
                     sample.licence, was_meant,    was_taken,   answer,      store_case(ran)};
    for (const Condition& condition : trace.conditions) {
        if (condition.subject) tried.compared.emplace(condition.spot.place, *condition.subject);
    }
    return tried;
}

RealisticRuns::RealisticRuns(const Workspace& workspace, Worker& worker, Subject& subject, const Signature& signature,
                             RealAnswerer& answerer, std::function<void()> on_input)
    : workspace_(workspace),
      worker_(worker),
      subject_(subject),
      answerer_(answerer),
      on_input_(std::move(on_input)),
      suspects_(subject, signature, workspace.settings()) {}

Json RealisticRuns::prepare(const Goal& goal) {
    goal_ = &goal;
    usual_inputs_.clear();
    Json settings;
    std::vector<std::string> sent;
    const auto listen = [&](const Asked& asked) -> std::optional<Json> {
        if (!goal.is_about(asked.call)) return std::nullopt;
        RealRequest request = request_of(asked);
        usual_inputs_.insert(request.sha256);
        if (asked.request.contains("document") || !request.text.empty() ||
            member(asked.call.settings, "realistic").contains("text"))
            sent.push_back(request.text);
        if (settings.is_null()) form_ = form_of_answers(workspace_.catalogue(), request.call, asked);
        settings = std::move(request.settings);
        return std::nullopt;
    };
    Case base = goal.base;
    // A stub that is only put into a prompt has no text in the case, unless that has a realistic one.
    const bool may_lack_text = goal.call->is_language_model() || goal.call->settings.at("realistic").contains("text");
    if (may_lack_text) base.inputs.push_back(real_input("real.text", ""));
    const Evaluation heard = subject_.run(base, {.real_answers = listen});
    if (may_lack_text) base = heard.ran;
    std::erase_if(base.inputs, is_sample);
    const auto send = [&](Case candidate, const std::string& text) {
        candidate.inputs.push_back(real_input("real.text", text));
        std::vector<std::string> texts;
        subject_.run(candidate, {.real_answers = [&](const Asked& asked) -> std::optional<Json> {
                         if (goal.is_about(asked.call)) texts.push_back(request_of(asked).text);
                         return std::nullopt;
                     }});
        return texts;
    };
    base_ = sent.empty() ? base : with_sample_marked(base, sent, send);
    return settings;
}

std::vector<Attempt> RealisticRuns::run(const std::vector<Sample>& samples, Moment deadline) {
    std::vector<Attempt> attempts;
    for (const Sample& sample : samples) {
        // With fewer inputs the interval is wider, which would make a warning of an error.
        if (Clock::now() >= deadline) return {};
        attempts.push_back(run_one(sample));
    }
    return attempts;
}

RealRequest RealisticRuns::request_of(const Asked& asked) const {
    RealRequest request = real_request(asked);
    const Json& model = member(request.settings, "model");
    if (!request.is_local || !model.is_string() || !fs::path(model.get<std::string>()).is_absolute()) return request;
    // The project's mirror lies elsewhere in every run, so no recording would be found again under its path.
    if (const std::optional<std::string> within = worker_.project_path(model))
        request.settings["model"] = fs::path(*within).lexically_relative(fs::path(workspace_.folder())).string();
    return request;
}

Attempt RealisticRuns::run_one(const Sample& sample) {
    if (tried_.insert(sample.sha256).second) on_input_();
    const bool is_text = sample.medium == Medium::text;
    Case planned = base_;
    planned.inputs.push_back(is_text ? real_input("real.text", sample.text) : real_input("real.file", sample.file));
    Json answer;
    bool lacks_answer = false;
    const auto ask = [&](const Asked& asked) -> std::optional<Json> {
        if (!goal_->is_about(asked.call)) return std::nullopt;
        RealRequest request = request_of(asked);
        const std::string hindrance = hindrance_to(asked, request, answer.is_null() ? sample.text : "");
        if (!hindrance.empty()) {
            answerer_.note_unmeasurable(request, hindrance);
            lacks_answer = true;
            return std::nullopt;
        }
        fs::path file = is_text ? fs::path() : worker_.temporary() / fs::path(request.sha256).filename();
        // The program sends what it always does, or no whole file: a fixed text, an address, a stream's chunks.
        if (usual_inputs_.contains(request.sha256) || request.call != asked.call.name ||
            asked.call.is_language_model() || (!is_text && sha256(read_file(file).value_or("")) != request.sha256)) {
            request.sha256 = sample.sha256;
            request.text = is_text ? sample.text : "";
            file = sample.file;
        }
        std::optional<Json> found = answerer_.answer(request, file, vocabulary_file(asked.call));
        // The client would refuse it, and the program would get the blame.
        if (const std::string field = found ? form_.conform(*found) : ""; !field.empty()) {
            answerer_.note_unusable(request, "its `" + field + "` is not of the kind that the service gives");
            found.reset();
        }
        lacks_answer |= !found;
        if (found && answer.is_null()) answer = *found;
        return found;
    };
    Evaluation evaluation = subject_.run(planned, {.real_answers = ask});
    if (lacks_answer || evaluation.trace.was_killed()) answer = nullptr;
    if (!answer.is_null() && evaluation.verdict.kind == Verdict::Kind::failed)
        suspects_.examine(evaluation, subject_.loaded_mode());
    return {sample, std::move(evaluation.ran), std::move(answer), std::move(evaluation.trace),
            evaluation.verdict.kind == Verdict::Kind::blocked};
}

Attempt RealisticRuns::run_again(const Attempt& attempt, const Case& planned) {
    return {attempt.sample, planned, attempt.answer, subject_.run(planned).trace};
}

Attempt RealisticRuns::with_label_renamed(const Attempt& attempt, const std::string& from, const std::string& to) {
    Case planned = attempt.ran;
    for (Input& input : planned.inputs) {
        if (input.call != real_question(goal_->call->name)) continue;
        Json answer = Json::parse(input.value.text());
        rename(answer, from, to);
        input.value.atom = to_text(answer);
    }
    return run_again(attempt, planned);
}

std::vector<Attempt> RealisticRuns::with_edit(const std::vector<Attempt>& attempts, const Edit& edit) {
    const RunOptions edited{.edit = {{"file", edit.place.file}, {"line", edit.place.line}, {"text", edit.text}}};
    std::vector<Attempt> again;
    again.reserve(attempts.size());
    for (const Attempt& attempt : attempts)
        again.push_back({attempt.sample, attempt.ran, attempt.answer, subject_.run(attempt.ran, edited).trace});
    return again;
}

fs::path RealisticRuns::vocabulary_file(const ServiceCall& call) const {
    for (const fs::path& folder : {workspace_.settings().data, user_cache().value_or("") / "vocabularies"}) {
        if (folder.is_absolute() && is_file(folder / call.vocabulary_source.file))
            return folder / call.vocabulary_source.file;
    }
    return {};
}

}  // namespace mlassay
