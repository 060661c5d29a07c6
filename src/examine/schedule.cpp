#include "examine/schedule.h"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

namespace mlassay {

void for_each_target(const std::vector<const Target*>& targets, std::size_t workers, Cancellation& cancellation,
                     const TargetJob& job) {
    std::map<Prelude, std::deque<std::size_t>> queues;
    for (std::size_t i = 0; i < targets.size(); ++i) queues[targets[i]->prelude].push_back(i);
    for (auto& [prelude, queue] : queues)
        std::ranges::stable_partition(queue, [&](std::size_t i) { return targets[i]->is_annotated(); });
    std::size_t waiting = targets.size();
    std::mutex mutex;
    std::exception_ptr failure;

    const auto work = [&](std::size_t worker) {
        auto queue = queues.end();
        std::unique_lock lock(mutex);
        while (waiting > 0 && !cancellation.requested()) {
            if (queue == queues.end() || queue->second.empty()) {
                // Annotated targets were asked for, so they go before the others can use up the time.
                queue = std::ranges::max_element(queues, {}, [&](const auto& entry) {
                    return std::pair(!entry.second.empty() && targets[entry.second.front()]->is_annotated(),
                                     entry.second.size());
                });
            }
            const std::size_t target = queue->second.front();
            queue->second.pop_front();
            const double share = std::min(1.0, static_cast<double>(workers) / static_cast<double>(waiting--));
            lock.unlock();
            try {
                job(worker, target, share);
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
