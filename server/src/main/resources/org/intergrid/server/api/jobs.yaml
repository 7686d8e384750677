paths:
  /api/v1/jobs:
    post:
      operationId: submitJob
      summary: Submits a file of JDL, JSDL or STAR's XML, with its input sandbox.
      description: >-
        The answer comes once the jobs are journalled. A repeat with the same Idempotency-Key makes
        no second job; another submission under that key gets 422. A quota that is passed gets 413.
      x-roles: [user]
      x-max-body-bytes: 58720256
      parameters: [{$ref: '#/components/parameters/idempotencyKey'}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/JobFile'}}}
      responses:
        "201":
          description: The submission. A lone job has the submission's id.
          headers: {Location: {schema: {type: string}}}
          content:
            application/json:
              schema:
                type: object
                required: [id, count, simulated]
                additionalProperties: false
                properties:
                  id: {type: string}
                  count: {type: integer}
                  simulated: {type: boolean, description: "No site of the deployment, or of a peer that lends to the job's grid, has a real driver, so no program will run."}
    get:
      operationId: listJobs
      summary: The caller's jobs, by id. An admin gets everyone's.
      x-roles: [user]
      x-page-of: Job
      parameters:
        - {$ref: '#/components/parameters/grid'}
        - {name: id, in: query, description: A job's or a submission's., schema: {type: string}}
        - {name: state, in: query, description: "One state, or several with commas.", schema: {type: string}}
        - {name: user, in: query, description: Only an admin may name another., schema: {type: string}}
    delete:
      operationId: cancelAllJobs
      summary: Cancels all of a user's unfinished jobs. With none, it is NO_JOBS_FOR_SUCH_USER.
      x-roles: [user]
      parameters:
        - {name: user, in: query, description: The caller if left out. Only an admin may name another., schema: {type: string}}
        - {$ref: '#/components/parameters/grid'}
        - {name: id, in: query, description: A job's or a submission's., schema: {type: string}}
        - {name: state, in: query, description: "One state, or several with commas.", schema: {type: string}}
      responses:
        "200":
          description: The jobs that are being cancelled.
          content: {application/json: {schema: {$ref: '#/components/schemas/Cancelled'}}}
  /api/v1/job-matches:
    post:
      operationId: matchJob
      summary: The brokers and queues that would take a file's first job. It submits nothing.
      x-roles: [user]
      x-max-body-bytes: 25165824
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/JobFile'}}}
      responses:
        "200":
          description: The best first.
          content:
            application/json:
              schema:
                type: object
                required: [features, queues, ruled_out]
                additionalProperties: false
                properties:
                  features: {$ref: '#/components/schemas/Names', description: What it asks of a broker.}
                  ruled_out: {$ref: '#/components/schemas/Names', description: Why each other broker or queue will not do.}
                  queues:
                    type: array
                    items:
                      type: object
                      required: [id, site, rank, broker, broker_rank]
                      additionalProperties: false
                      properties:
                        id: {type: string}
                        site: {type: string}
                        rank: {type: [number, "null"]}
                        broker: {type: string}
                        broker_rank: {type: number}
  /api/v1/jobs/{id}:
    get:
      operationId: getJob
      summary: One job, or the jobs of a submission as one. Another user's is NO_SUCH_JOB.
      x-roles: [user]
      responses:
        "200":
          description: The job.
          content: {application/json: {schema: {$ref: '#/components/schemas/Job'}}}
    delete:
      operationId: cancelJob
      summary: Cancels a job, or all those of a submission. Its record stays.
      x-roles: [user]
      parameters:
        - {name: state, in: query, description: "One state, or several with commas.", schema: {type: string}}
      responses:
        "200":
          description: Those that had not ended.
          content: {application/json: {schema: {$ref: '#/components/schemas/Cancelled'}}}
  /api/v1/jobs/{id}/log:
    get:
      operationId: getJobLog
      summary: The logging and bookkeeping history of a job or a submission, oldest first.
      x-roles: [user]
      x-page-of: JobLogEntry
  /api/v1/jobs/{id}/output:
    get:
      operationId: listJobOutput
      description: A submission's has a folder for each of its jobs, named with the job's id.
      summary: A job's output sandbox. It is NO_SUCH_DONE_JOB until the job has ended, and if it never ran.
      x-roles: [user]
      responses:
        "200":
          description: Its files, and a sentence for each wanted one that did not come back.
          content:
            application/json:
              schema:
                type: object
                required: [files, problems]
                additionalProperties: false
                properties:
                  problems: {$ref: '#/components/schemas/Names'}
                  files:
                    type: array
                    items:
                      type: object
                      required: [name, size, sha256]
                      additionalProperties: false
                      properties:
                        name: {type: string}
                        size: {type: integer}
                        sha256: {type: string}
                        targets:
                          type: array
                          description: Where the job file asks that it be written, on the submitter's machine.
                          items:
                            type: object
                            required: [path, creation]
                            additionalProperties: false
                            properties: {path: {type: string}, creation: {enum: [overwrite, dont-overwrite, append]}}
  /api/v1/jobs/{id}/output/file:
    get:
      operationId: getJobOutputFile
      summary: One file of a job's output sandbox.
      x-roles: [user]
      parameters: [{name: name, in: query, required: true, schema: {type: string}}]
      responses:
        "200":
          description: Its contents.
          content: {application/octet-stream: {schema: {type: string, format: binary}}}
  /api/v1/jobs/{id}/notifications:
    post:
      operationId: notifyJob
      summary: Reports on an attempt, for the provider of the site that runs it.
      description: >-
        One that is repeated, late, or about another attempt changes nothing. One that ends the
        attempt takes effect once its DVE is gone.
      x-roles: [provider]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [reason]
              additionalProperties: false
              properties:
                reason: {enum: [JOB_ACCEPTED, JOB_REFUSED, JOB_ABORTED, JOB_DONE, JOB_CANCELLED, JOB_OUTPUT_TRANSFERRED]}
                attempt: {type: integer, minimum: 1, maximum: 2147483647, default: 1}
                remark: {type: string, maxLength: 1000}
                exit_code: {type: integer, minimum: 0, maximum: 255}
      responses:
        "204": {description: It is journalled.}
components:
  schemas:
    JobFile:
      type: object
      required: [description]
      additionalProperties: false
      properties:
        description: {type: string, description: The file's text.}
        file_name: {type: string, maxLength: 1000, description: What errors call it.}
        grid: {type: string, description: The scenario's first grid if left out.}
        entities: {type: object, additionalProperties: {type: string}, description: Values for an XML template.}
        includes: {type: object, additionalProperties: {type: string}, description: "The text of nodes' files and of file lists, by the paths that name them."}
        files:
          type: array
          description: The input sandbox. The server reads no file of its own machine for a job.
          maxItems: 20000
          items:
            type: object
            required: [location, content]
            additionalProperties: false
            properties:
              location: {type: string, description: The path as the description has it.}
              name: {type: string, description: "For a folder or a pattern, the file's path within it."}
              content: {type: string, contentEncoding: base64}
              executable: {type: boolean}
    Cancelled:
      type: object
      required: [cancelled]
      additionalProperties: false
      properties: {cancelled: {$ref: '#/components/schemas/Names', description: The first 10000 of each grid.}}
    JobLogEntry:
      type: object
      required: [at, event, attempt, remark, job]
      additionalProperties: false
      properties:
        at: {$ref: '#/components/schemas/Time'}
        event: {type: string}
        attempt: {type: integer, description: How many times the job had been handed to a broker.}
        remark: {type: string}
        job: {type: string}
    Job:
      type: object
      required: [id, grid, submission, name, user, executable, slots, state, reason, exit_code, attempts, broker,
                 site, dve, cost, simulated, output_transferred, submit, start, end]
      additionalProperties: false
      properties:
        id: {type: string}
        grid: {type: string, description: The grid that it was submitted to.}
        submission: {type: string}
        name: {type: string}
        user: {type: string}
        executable: {type: string}
        slots: {type: integer}
        state: {enum: [waiting, ready, scheduled, running, done, refused, aborted, cancelled]}
        reason: {type: [string, "null"]}
        exit_code: {type: [integer, "null"]}
        attempts: {type: integer, description: How many DVEs have been asked for it.}
        broker: {type: [string, "null"], description: The grid whose broker has the latest attempt.}
        site: {type: [string, "null"]}
        dve: {type: [string, "null"]}
        cost: {type: number, description: What was paid for the attempts that have ended.}
        simulated: {type: boolean, description: "No site of the deployment, or of a peer that lends to the job's grid, has a real driver, so no program runs."}
        output_transferred: {type: boolean}
        note: {type: string, description: "Why it waits, or that no program ran for it. A submission with several jobs has none."}
        planned_start: {$ref: '#/components/schemas/Time', description: "When it is to begin, if its DVE has a booking."}
        count: {type: integer, description: "Only for a submission with several jobs: how many it has."}
        states: {type: object, additionalProperties: {type: integer}, description: "With count: how many are in each state."}
        submit: {$ref: '#/components/schemas/Time'}
        start: {$ref: '#/components/schemas/Time'}
        end: {$ref: '#/components/schemas/Time'}
