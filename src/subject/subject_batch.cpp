#include "base/error.h"
#include "model/recipe.h"
#include "subject/subject.h"

namespace mlassay {
namespace {

// Short enough that the limits on time and memory mean the same for a batch as for a case.
constexpr double kBatchSeconds = 0.1;

BatchRequest batch_of(const std::deque<Case>& planned, double most, const SizeLimit& elements) {
    BatchRequest batch;
    for (const Case& one : planned) {
        if (static_cast<double>(batch.cases.size()) >= most || one.has_questions()) break;
        std::optional<Json> recipe = make_recipe(*one.arguments().domain, one.arguments().value, elements);
        if (!recipe) break;
        batch.cases.emplace_back(std::move(*recipe), one.seed);
    }
    return batch;
}

Case take_first(std::deque<Case>& cases) {
    Case first = std::move(cases.front());
    cases.pop_front();
    return first;
}

}  // namespace

std::vector<Evaluation> Subject::run_batch(std::deque<Case>& planned, Mode mode, Moment deadline) {
    const bool is_plain_call = target_.form != Target::Form::module && !target_.has_world() && !signature_.timeout;
    const bool suits = is_ready() && !has_meta_tensors_ && process_.mode == mode && mode != Mode::tracked;
    if (planned.size() < 2 || !can_batch_ || !is_plain_call || !suits) return {};
    const Limits limits = workspace_.limits(deadline);
    BatchRequest batch =
        batch_of(planned, std::min(kBatchSeconds, limits.seconds / 10) / seconds_per_case_, limits.sizes.elements);
    batch.seeds_each = is_random_;
    if (batch.cases.size() < 2) return {};

    const Moment sent = Clock::now();
    std::variant<Json, Death> ending = worker_.session()->exchange(
        as_message(batch), limits, [](const Json&) -> Json { throw Error("a case of a batch asked a question"); });
    Json* reply = std::get_if<Json>(&ending);
    if (reply == nullptr || !reply->contains("passed") || worker_.undo_file_changes()) {
        can_batch_ = false;
        worker_.end_session();
        return {};
    }
    seconds_per_case_ = seconds_since(sent) / static_cast<double>(reply->at("passed").size() + 1);
    is_worn_ = reply->at("reusable") == false || worker_.session()->is_worn(limits);

    hide_scratch_paths(*reply);
    std::vector<Trace> paths;
    for (const Json& path : reply->at("paths")) paths.emplace_back(read_trace(path)).stage = Stage::call;
    std::vector<Evaluation> evaluations;
    evaluations.reserve(reply->at("passed").size() + 1);
    for (const Json& path : reply->at("passed")) {
        if (!planned.empty()) evaluations.push_back({take_first(planned), paths.at(path), {}, {}, {}});
    }
    if (reply->contains("last") && !planned.empty()) {
        const Case last = take_first(planned);
        Responder silent(workspace_.catalogue(), last, simplest);
        hide_scratch_paths(reply->at("last"));
        evaluations.push_back(evaluate(read_trace(reply->at("last")), {}, silent));
    }
    return evaluations;
}

}  // namespace mlassay
