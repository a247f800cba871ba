# Requests in plain words, each with the tools that would do. Model-labelled.
add a new customer: post_customers
change a customer's email: post_customers_customer
find a customer by name: get_customers_search
remove a customer: delete_customers_customer
show all customers: get_customers
look up one customer: get_customers_customer
give a customer their money back: post_refunds post_charges_charge_refund post_charges_charge_refunds
show recent refunds: get_refunds
charge a card: post_charges post_payment_intents
take a payment: post_payment_intents post_charges
show recent payments: get_payment_intents get_charges
capture an authorized payment: post_payment_intents_intent_capture post_charges_charge_capture
call off a payment: post_payment_intents_intent_cancel
how much money is in my account: get_balance
see my transaction history: get_balance_transactions get_balance_history
send money to my bank: post_payouts
when were the last payouts: get_payouts
move funds to a connected account: post_transfers
undo a transfer: post_transfers_id_reversals
sign a customer up for a subscription: post_subscriptions post_customers_customer_subscriptions
cancel a subscription: delete_subscriptions_subscription_exposed_id delete_customers_customer_subscriptions_subscri_481bb8
switch a subscription to another plan: post_subscriptions_subscription_exposed_id post_subscription_items_item post_customers_customer_subscriptions_subscript_353267
restart a paused subscription: post_subscriptions_subscription_resume
show active subscriptions: get_subscriptions get_customers_customer_subscriptions
report metered usage: post_subscription_items_subscription_item_usage_9bd88c
make an invoice: post_invoices
email an invoice to the customer: post_invoices_invoice_send
show unpaid invoices: get_invoices get_invoices_search
preview the next invoice: get_invoices_upcoming
void an invoice: post_invoices_invoice_void
add a line to an invoice: post_invoiceitems
issue a credit note: post_credit_notes
add a product to the catalog: post_products
rename a product: post_products_id
set a price for a product: post_prices
show my prices: get_prices
make a discount coupon: post_coupons
make a promo code: post_promotion_codes
get rid of a coupon: delete_coupons_coupon
start a checkout: post_checkout_sessions
make a link that people can pay with: post_payment_links
let a customer manage their billing: post_billing_portal_sessions
which cards does a customer have saved: get_customers_customer_cards get_customers_customer_payment_methods get_payment_methods
attach a payment method to a customer: post_payment_methods_payment_method_attach
save a card for later: post_setup_intents post_customers_customer_cards
show open disputes: get_disputes
submit evidence for a dispute: post_disputes_dispute post_charges_charge_dispute
register a webhook: post_webhook_endpoints
what events happened recently: get_events
upload a document: post_files
work out the tax on an order: post_tax_calculations
add a tax rate: post_tax_rates
download a quote as a PDF: get_quotes_quote_pdf
onboard a new seller account: post_accounts post_account_links
