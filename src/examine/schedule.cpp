#include "examine/schedule.h"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

#include "base/text.h"

namespace mlassay {
namespace {

std::vector<std::string> packages_in(const Prelude& prelude) {
    std::vector<std::string> packages;
    for (const PreludeStep& step : prelude) {
        const std::string package = step.module.empty() ? step.variable : first_part(step.module);
        if (!step.is_other && !has(packages, package)) packages.push_back(package);
    }
    return packages;
}

/// The targets that wait, of one rank and with the same frameworks. Those of one prelude stand together.
struct Queue {
    int rank = 0;
    std::vector<std::string> packages;
    std::deque<std::size_t> targets;
};

std::vector<Queue> queues_of(const std::vector<const Target*>& targets, const std::vector<int>& ranks) {
    std::map<std::pair<int, std::vector<std::string>>, std::deque<std::size_t>> grouped;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        // Annotated targets were asked for, so they go before the others can use up the time. Side entries go last,
        // with functions that are tested only because they need no arguments.
        const bool is_minor = is_side_entry(*targets[i]) || (targets[i]->kind == TargetKind::plain);
        const int turn = targets[i]->is_annotated() ? 0 : 1 + static_cast<int>(is_minor);
        const int rank = (3 * (ranks.empty() ? 0 : ranks[i])) + turn;
        grouped[{rank, packages_in(targets[i]->prelude)}].push_back(i);
    }
    std::vector<Queue> queues;
    for (auto& [key, members] : grouped) {
        std::ranges::stable_sort(members, {}, [&](std::size_t i) -> const Prelude& { return targets[i]->prelude; });
        queues.push_back({key.first, key.second, std::move(members)});
    }
    return queues;
}

/// The networks of a file are learned from the same roots, which two workers would both run. The queue's end, if others
/// are working on the files of all its targets.
std::deque<std::size_t>::iterator first_free(std::size_t worker, Queue& queue,
                                             const std::vector<const Target*>& targets,
                                             const std::vector<std::string>& files) {
    return std::ranges::find_if(queue.targets, [&](std::size_t i) {
        const std::string& file = targets[i]->module.file;
        return !targets[i]->is_network() || file == files[worker] || !has(files, file);
    });
}

}  // namespace

bool is_side_entry(const Target& target) {
    return target.is_network() && contains(target.qualified_name, ".") &&
           !is_models_call(last_part(target.qualified_name));
}

void for_each_target(const std::vector<const Target*>& targets, std::size_t workers, Cancellation& cancellation,
                     const TargetJob& job, const std::vector<int>& ranks) {
    std::vector<Queue> queues = queues_of(targets, ranks);
    std::size_t waiting = targets.size();
    std::vector<std::string> files(workers);  // that each is working on
    std::mutex mutex;
    std::exception_ptr failure;

    const auto work = [&](std::size_t worker) {
        std::vector<std::string> imported{""};  // like no queue's
        std::unique_lock lock(mutex);
        while (waiting > 0 && !cancellation.requested()) {
            Queue& queue = *std::ranges::max_element(queues, {}, [&](Queue& one) {
                const auto shared = std::ranges::mismatch(one.packages, imported).in1 - one.packages.begin();
                const bool has_free = first_free(worker, one, targets, files) != one.targets.end();
                return std::tuple(!one.targets.empty(), -one.rank, has_free, shared, one.packages == imported,
                                  one.targets.size());
            });
            imported = queue.packages;
            auto next = first_free(worker, queue, targets, files);
            if (next == queue.targets.end()) next = queue.targets.begin();
            const std::size_t target = *next;
            queue.targets.erase(next);
            files[worker] = targets[target]->module.file;
            --waiting;
            lock.unlock();
            try {
                job(worker, target);
                lock.lock();
            } catch (...) {
                lock.lock();
                if (!failure) failure = std::current_exception();
                cancellation.request();
            }
        }
    };
    {
        std::vector<std::jthread> threads;
        for (std::size_t worker = 0; worker < std::min(workers, targets.size()); ++worker)
            threads.emplace_back(work, worker);
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace mlassay
