paths:
  /api/v1/contracts:
    get:
      operationId: listContracts
      summary: The contracts, with the slots on loan under each. A peer gets its own.
      x-roles: [user, provider, peer]
      x-page-of: Contract
      parameters: [{$ref: '#/components/parameters/grid'}]
  /api/v1/contracts/{borrower}/{lender}:
    put:
      operationId: putContract
      summary: Lets one grid borrow from another, in place of any earlier terms.
      description: One of the two may be a peer's grid. The peer must then record the contract too.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                max_slots: {type: [integer, string], description: "A count, or a share of the lender's slots in the scenario."}
                max_debt: {type: [number, string], description: "Slot-hours used or booked, less those lent in return."}
                price: {type: [number, object], description: "For a slot-hour: a number, or min and max."}
      responses:
        "200":
          description: It is in force.
          content: {application/json: {schema: {$ref: '#/components/schemas/Contract'}}}
    delete:
      operationId: endContract
      summary: Ends a contract. Permissions already granted stand.
      responses: {"204": {description: It has ended.}}
components:
  schemas:
    Contract:
      type: object
      required: [borrower, lender, max_slots, max_debt, price, slots_in_use]
      additionalProperties: false
      properties:
        borrower: {type: string}
        lender: {type: string}
        max_slots: {type: [integer, "null"]}
        max_debt: {type: [number, "null"]}
        price:
          type: object
          required: [min, max]
          additionalProperties: false
          properties: {min: {type: number}, max: {type: number}}
        slots_in_use: {type: integer}
