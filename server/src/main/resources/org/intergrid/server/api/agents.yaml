paths:
  /api/v1/agents:
    get:
      operationId: listAgents
      summary: The caller's sites that take an agent, each with its agent's state.
      x-roles: [provider]
      x-page-of: Agent
      parameters: [{$ref: '#/components/parameters/grid'}]
  /api/v1/agents/{grid}/{site}:
    get:
      operationId: getAgent
      summary: One site's agent.
      x-roles: [provider]
      responses:
        "200":
          description: The agent.
          content: {application/json: {schema: {$ref: '#/components/schemas/Agent'}}}
    delete:
      operationId: dismissAgent
      summary: Gives up a silent or stopped agent. Its leases fail, and another agent may take the site.
      description: An agent that is still calling is a 409.
      x-roles: [provider]
      responses: {"204": {description: The site has no agent.}}
  /api/v1/agents/{grid}/{site}/orders:
    post:
      operationId: takeAgentOrders
      summary: For an agent. Waits up to 10 s for the site's next orders to its driver.
      description: If the site has another agent, this is a 409.
      x-roles: [provider]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [run]
              additionalProperties: false
              properties:
                run: {$ref: '#/components/schemas/AgentRun'}
                mailbox: {type: string, description: From the last answer. Any other opens a new one.}
                taken: {type: integer, minimum: 0, maximum: 1000000000000000, description: From the last answer.}
      responses:
        "200":
          description: The orders, which may be none.
          content:
            application/json:
              schema:
                type: object
                required: [state, now, mailbox, taken, orders]
                additionalProperties: false
                properties:
                  state: {$ref: '#/components/schemas/AgentState'}
                  now: {$ref: '#/components/schemas/Time'}
                  mailbox: {type: string}
                  taken: {type: integer}
                  orders: {type: array, items: {$ref: '#/components/schemas/DriverMessage'}}
  /api/v1/agents/{grid}/{site}/answers:
    post:
      operationId: sendAgentAnswers
      summary: For an agent. Gives the site its driver's answers and reports.
      description: If the site has another agent, this is a 409.
      x-roles: [provider]
      x-max-body-bytes: 1048576
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [run]
              additionalProperties: false
              properties:
                run: {$ref: '#/components/schemas/AgentRun'}
                answers: {type: array, maxItems: 200, items: {$ref: '#/components/schemas/DriverMessage'}}
                stopping: {type: boolean, description: This run makes no more calls. Answers are then ignored.}
      responses:
        "200":
          description: The answers are journalled, unless files are missing.
          content:
            application/json:
              schema:
                type: object
                required: [state, now, refused, missing]
                additionalProperties: false
                properties:
                  state: {$ref: '#/components/schemas/AgentState'}
                  now: {$ref: '#/components/schemas/Time'}
                  slot_type:
                    type: object
                    description: The size of the site's slots, by which a driver counts them. Zero is not given.
                    required: [cores, memory_bytes]
                    properties: {cores: {type: integer}, memory_bytes: {type: integer}}
                  refused:
                    type: array
                    description: The answers that were dropped, for their kind or for a value.
                    items:
                      type: object
                      required: [index, reason]
                      properties: {index: {type: integer}, reason: {type: string}}
                  missing:
                    type: array
                    description: Digests to upload to this node. If there are any, no answer was taken.
                    items: {type: string}
  /api/v1/agents/{grid}/{site}/files/{digest}:
    get:
      operationId: getAgentInput
      summary: For an agent. Up to 1 MiB of an input that one of its site's leases is waiting for.
      x-roles: [provider]
      parameters: [{name: offset, in: query, required: true, schema: {type: integer, minimum: 0}}]
      responses:
        "200": {description: The piece., content: {application/octet-stream: {}}}
    put:
      operationId: putAgentOutput
      summary: For an agent. Takes up to 1 MiB of an output of one of its site's leases.
      x-roles: [provider]
      x-max-body-bytes: 1048576
      parameters:
        - {name: lease, in: query, required: true, schema: {type: string}}
        - {name: size, in: query, required: true, description: Of the whole file., schema: {type: integer, minimum: 0}}
        - {name: offset, in: query, required: true, schema: {type: integer, minimum: 0}}
      requestBody: {content: {application/octet-stream: {}}}
      responses:
        "200":
          description: How much of the file this node has, which is where to go on.
          content:
            application/json:
              schema: {type: object, required: [received], properties: {received: {type: integer}}}
components:
  schemas:
    AgentState:
      type: string
      enum: [awaited, connected, silent, stopped]
      description: The site is offered only while its agent is connected.
    Agent:
      type: object
      required: [site, state, leases]
      additionalProperties: false
      description: Only the required fields are there while the site has no agent.
      properties:
        site: {type: string, description: As grid/site.}
        state: {$ref: '#/components/schemas/AgentState'}
        leases: {type: integer, description: The leases that the site has with it.}
        since: {$ref: '#/components/schemas/Time'}
        heard: {$ref: '#/components/schemas/Time'}
        host: {type: string, description: As the agent names it.}
        driver: {type: string}
        certificate: {type: string, description: The name in its certificate.}
        starts: {type: integer, description: How often it has started on its data folder.}
    AgentRun:
      type: object
      required: [folder, place, number, process, host, driver]
      additionalProperties: false
      description: One process of an agent, as AgentRun in site_agent.proto describes it.
      properties:
        folder: {type: string, pattern: '^[A-Za-z0-9_-]{1,64}$'}
        place: {type: string, pattern: '^[A-Za-z0-9_-]{1,64}$'}
        number: {type: integer, minimum: 1, maximum: 1000000000000000}
        process: {type: string, pattern: '^[A-Za-z0-9_-]{1,64}$'}
        host: {type: string, pattern: '^[^\x00-\x1f\x7f-\x9f]{0,255}$'}
        driver: {type: string, pattern: '^[a-z0-9-]{1,64}$'}
    DriverMessage:
      type: object
      required: [type, body]
      additionalProperties: false
      properties:
        type: {type: string, maxLength: 200, description: "A protobuf type, like intergrid.protocol.wire.DriverReport."}
        body: {type: string, description: "The message, in base64."}
