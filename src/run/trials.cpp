#include "run/trials.h"

#include "base/sha256.h"
#include "base/text.h"
#include "model/made_up.h"
#include "model/stored_case.h"
#include "worker/scratch.h"

namespace mlassay {
namespace {

/// The text of a site that may hold any text, or that chooses between some and that.
std::optional<std::string> free_text(const Domain& domain, const Value& value) {
    if (domain.as<Texts>() != nullptr) return value.text();
    const auto* options = domain.as<Union>();
    if (options == nullptr ||
        std::ranges::none_of(options->members, [](const DomainPtr& one) { return one->as<Texts>() != nullptr; }))
        return std::nullopt;
    const auto* choice = options->members[value.index()]->as<Choice>();
    if (choice == nullptr) return free_text(*options->members[value.index()], value.items[0]);
    const Json& option = choice->options[value.items[0].index()].recipe;
    return option.is_string() ? std::optional(option.get<std::string>()) : std::nullopt;
}

Value as_text(const Domain& domain, const std::string& text) {
    const auto* options = domain.as<Union>();
    if (options == nullptr) return {text, {}};
    const auto found =
        std::ranges::find_if(options->members, [](const DomainPtr& one) { return one->as<Texts>() != nullptr; });
    return indexed(static_cast<std::size_t>(found - options->members.begin()), {{text, {}}});
}

/// Puts the sample's mark wherever a text that was sent came from. What the program cut off before it sent the text
/// stays around the mark, so that it cuts off the same again.
Case with_marks(Case base, const std::vector<std::string>& sent) {
    const std::vector<Site> sites = sites_of(base);
    // From the last, since a changed site takes those within it along.
    for (auto site = sites.rbegin(); site != sites.rend(); ++site) {
        const bool is_answer =
            site->path[0] > 0 && source_of_answer(base.inputs[site->path[0]].call) == Field::Source::declared;
        const std::optional<std::string> given =
            is_answer ? std::nullopt : free_text(*site->domain, value_at(base, *site));
        for (const std::string& text : given && !contains(*given, kSampleMark) ? sent : std::vector<std::string>{}) {
            const std::size_t at = ascii_lower(*given).find(ascii_lower(text));
            const bool is_within_sent = !given->empty() && contains(ascii_lower(text), ascii_lower(*given));
            if (!is_within_sent && (at == std::string::npos || text.empty() != given->empty())) continue;
            std::string marked(kSampleMark);
            if (!is_within_sent) marked = std::string(*given).replace(at, text.size(), marked);
            value_at(base, *site) = as_text(*site->domain, marked);
            break;
        }
    }
    return base;
}

void rename(Json& node, const std::string& from, const std::string& to) {
    if (node == from) node = to;
    if (!node.is_structured()) return;
    for (Json& inner : node) rename(inner, from, to);
}

}  // namespace

std::optional<bool> Attempt::outcome_of(const Goal& goal) const {
    std::optional<bool> held;
    for (const Condition& condition : trace.conditions) {
        if (condition.spot == goal.spot && condition.kind == "test")
            held = held.value_or(false) || condition.positive != goal.is_inverted;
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

Trials::Trials(const Workspace& workspace, Worker& worker, Subject& subject, const Signature& signature,
               RealAnswerer& answerer)
    : workspace_(workspace),
      worker_(worker),
      subject_(subject),
      answerer_(answerer),
      suspects_(subject, signature, workspace.settings()) {}

Json Trials::prepare(const Goal& goal) {
    goal_ = &goal;
    usual_inputs_.clear();
    Json settings;
    std::vector<std::string> sent;
    const auto listen = [&](const Asked& asked) -> std::optional<Json> {
        if (&asked.call != goal.call) return std::nullopt;
        RealRequest request = real_request(asked);
        usual_inputs_.insert(request.sha256);
        if (asked.request.contains("document")) sent.push_back(request.text);
        settings = std::move(request.settings);
        return std::nullopt;
    };
    subject_.run(goal.base, simplest, listen);
    base_ = with_marks(goal.base, sent);
    Case probe = base_;
    probe.inputs.push_back(real_input("real.text", "The parcel came a day late."));
    // Where a text of the sample's kind doesn't get to the call, the sample takes the place of what is sent.
    if (!sent.empty() && subject_.run(probe).calls.empty()) base_ = goal.base;
    return settings;
}

std::vector<Attempt> Trials::run(const std::vector<Sample>& samples, Moment deadline) {
    std::vector<Attempt> attempts;
    for (const Sample& sample : samples) {
        if (Clock::now() < deadline) attempts.push_back(run_one(sample));
    }
    return attempts;
}

Attempt Trials::run_one(const Sample& sample) {
    const bool is_text = sample.medium == Medium::text;
    Case planned = base_;
    planned.inputs.push_back(is_text ? real_input("real.text", sample.text) : real_input("real.file", sample.file));
    Json answer;
    bool lacks_answer = false;
    const auto ask = [&](const Asked& asked) -> std::optional<Json> {
        if (&asked.call != goal_->call) return std::nullopt;
        RealRequest request = real_request(asked);
        fs::path file = is_text ? fs::path() : worker_.temporary() / fs::path(request.sha256).filename();
        // The program sends what it always does, or no whole file: a fixed text, an address, a stream's chunks.
        if (usual_inputs_.contains(request.sha256) || request.call != asked.call.name ||
            (!is_text && sha256(read_file(file).value_or("")) != request.sha256)) {
            request.sha256 = sample.sha256;
            request.text = is_text ? sample.text : "";
            file = sample.file;
        }
        std::optional<Json> found = answerer_.answer(request, file, vocabulary_file(asked.call));
        lacks_answer |= !found;
        if (found && answer.is_null()) answer = *found;
        return found;
    };
    Evaluation evaluation = subject_.run(planned, simplest, ask);
    if (lacks_answer || evaluation.trace.was_killed()) answer = nullptr;
    if (!answer.is_null() && evaluation.verdict.kind == Verdict::Kind::failed) suspects_.examine(evaluation);
    return {sample, std::move(evaluation.ran), std::move(answer), std::move(evaluation.trace)};
}

Attempt Trials::run_again(const Attempt& attempt, const Case& planned) {
    return {attempt.sample, planned, attempt.answer, subject_.run(planned).trace};
}

Attempt Trials::with_label_renamed(const Attempt& attempt, const std::string& from, const std::string& to) {
    Case planned = attempt.ran;
    for (Input& input : planned.inputs) {
        if (input.call != real_question(goal_->call->name)) continue;
        Json answer = Json::parse(input.value.text());
        rename(answer, from, to);
        input.value.atom = to_text(answer);
    }
    return run_again(attempt, planned);
}

std::vector<Attempt> Trials::with_edit(const std::vector<Attempt>& attempts, const LineEdit& edit) {
    subject_.edit({{"file", edit.place.file}, {"line", edit.place.line}, {"text", edit.text}});
    std::vector<Attempt> again;
    again.reserve(attempts.size());
    for (const Attempt& attempt : attempts) again.push_back(run_again(attempt, attempt.ran));
    subject_.edit({});
    return again;
}

fs::path Trials::vocabulary_file(const ServiceCall& call) const {
    for (const fs::path& folder : {workspace_.settings().data, user_cache().value_or("") / "vocabularies"}) {
        if (folder.is_absolute() && is_file(folder / call.vocabulary_source.file))
            return folder / call.vocabulary_source.file;
    }
    return {};
}

}  // namespace mlassay
