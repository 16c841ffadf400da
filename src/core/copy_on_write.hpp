#pragma once

#include <atomic>
#include <cstddef>
#include <utility>

namespace ecotone {

/// A value whose copies share storage until `get_mutable()` is called. It makes a map copy cheap
/// enough to use as an undo step, a preview or a background save. Different copies may be used on
/// different threads.
template <class T>
class CopyOnWrite {
public:
    CopyOnWrite() : storage_(new Storage{}) {}
    explicit CopyOnWrite(T value) : storage_(new Storage{std::move(value)}) {}
    CopyOnWrite(const CopyOnWrite& other) noexcept : storage_(other.storage_) {
        if (storage_ != nullptr) {
            storage_->owner_count.fetch_add(1, std::memory_order_relaxed);
        }
    }
    /// Afterwards `other` may only be copied, assigned or destroyed.
    CopyOnWrite(CopyOnWrite&& other) noexcept : storage_(std::exchange(other.storage_, nullptr)) {}
    CopyOnWrite& operator=(CopyOnWrite other) noexcept {
        std::swap(storage_, other.storage_);
        return *this;
    }
    ~CopyOnWrite() {
        if (storage_ != nullptr &&
            storage_->owner_count.fetch_sub(1, std::memory_order_acq_rel) == 1) {
            destroy(storage_);
        }
    }

    const T& operator*() const { return storage_->value; }
    const T* operator->() const { return &storage_->value; }

    T& get_mutable() {
        if (!is_unique()) {
            *this = CopyOnWrite(new Storage{storage_->value});
        }
        return storage_->value;
    }

    /// The acquire load orders a following write after the reads of owners on other threads.
    /// `shared_ptr::use_count()` gives no such guarantee.
    bool is_unique() const { return storage_->owner_count.load(std::memory_order_acquire) == 1; }
    bool shares_storage_with(const CopyOnWrite& other) const { return storage_ == other.storage_; }

    friend bool operator==(const CopyOnWrite& a, const CopyOnWrite& b) {
        return a.shares_storage_with(b) || *a == *b;
    }

private:
    struct Storage {
        T value;
        std::atomic<std::size_t> owner_count = 1;
    };

    explicit CopyOnWrite(Storage* storage) : storage_(storage) {}
    /// Not inlined, which keeps the many destructors small.
    [[gnu::noinline]] static void destroy(Storage* storage) { delete storage; }

    Storage* storage_;
};

} // namespace ecotone
