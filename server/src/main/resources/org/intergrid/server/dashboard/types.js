// The API's answers, as far as the dashboard reads them. /api/v1/openapi.json has them in full.

/**
 * @template T
 * @typedef {{items: T[], next: string | null}} Page
 */

/** @typedef {{name: string, role: 'user' | 'provider' | 'peer' | 'admin'}} Caller */

/** @typedef {{scenario: string, now: string, speed: number, nodes: ClusterNode[]}} Cluster */

/**
 * @typedef {object} ClusterNode
 * @property {string} address
 * @property {string} status
 * @property {boolean} reachable
 * @property {boolean} oldest
 * @property {number | null} pid
 * @property {number} components
 */

/**
 * @typedef {object} NodeActors
 * @property {string} address
 * @property {'active' | 'draining' | 'drained' | 'unknown'} state
 * @property {string | null} certificate_expires
 * @property {string[]} grids
 * @property {string[]} singletons
 * @property {{id: string, entities: string[]}[]} shards
 */

/** @typedef {'acquiring' | 'starting' | 'running' | 'ending' | 'ended'} DveState */

/** @typedef {{name: string, dves: Record<DveState, number>}} Grid */

/**
 * @typedef {object} Site
 * @property {string} name
 * @property {string} grid
 * @property {number} slots
 * @property {number} usable_slots
 * @property {number} leased_slots
 * @property {number} local_slots
 * @property {number} queued_jobs
 * @property {'active' | 'draining' | 'drained'} state
 */

/** @typedef {{site: string, firm: boolean, asserted_slots: number, free_slots: number, available_slots: number}} Inventory */

/**
 * @typedef {object} Contract
 * @property {string} borrower
 * @property {string} lender
 * @property {number | null} max_slots
 * @property {number | null} max_debt
 * @property {{min: number, max: number}} price
 * @property {number} slots_in_use
 */

/**
 * @typedef {object} Account
 * @property {string} borrower
 * @property {string} lender
 * @property {number} slot_seconds
 * @property {number} amount
 * @property {number} unsettled_slot_seconds
 * @property {number} unsettled_amount
 */

/**
 * @typedef {object} Dve
 * @property {string} id
 * @property {string} name
 * @property {string} grid
 * @property {string} user
 * @property {DveState} state
 * @property {number} slots_requested
 * @property {number} slots
 * @property {number | null} duration
 * @property {string[]} sites
 * @property {string[]} via
 * @property {{host_name: string, alias: string, note: string, endpoints: Record<string, string>}[]} machines
 * @property {string} submit
 * @property {string | null} planned_start
 * @property {string | null} granted
 * @property {string | null} start
 * @property {string | null} end
 * @property {'completed' | 'rejected' | 'timed-out' | 'cancelled' | 'failed' | null} outcome
 * @property {string | null} reason
 * @property {string} note
 * @property {number | null} cost
 * @property {number | null} exit_code
 */

/** @typedef {{at: string, source: string, text: string}} StoryEntry */

/**
 * @typedef {object} Negotiation
 * @property {string} id
 * @property {string} dve
 * @property {string} state
 * @property {number} slots
 * @property {string} since
 * @property {string[]} awaited
 * @property {{site: string}[]} chosen
 * @property {string} reason
 */

/** @typedef {{at: string, invariant: number, text: string}} Violation */

/** @typedef {{violations: number, history_begins: string | null, checked_until: string | null, items: Violation[]}} Audit */

/**
 * @typedef {object} Fault
 * @property {string} at
 * @property {string} source
 * @property {string | null} policy
 * @property {string} cause
 * @property {string} origin
 * @property {number} count
 * @property {boolean} active
 * @property {boolean} impaired
 */

/**
 * @typedef {object} Peer
 * @property {string} name
 * @property {string[]} grids
 * @property {{status: 'up' | 'refused' | 'down', cause: string | null, certificate_expires: string | null}} health
 */

/** @typedef {{site: string, state: 'awaited' | 'connected' | 'silent' | 'stopped'}} Agent */

export {};
